package octa.fuzz;

import java.io.IOException;
import java.util.List;
import octa.format.arrow.ArrowFiles;
import octa.format.arrow.ArrowReader;

public final class ArrowRowsFuzzer {

    private ArrowRowsFuzzer() {}

    public static List<byte[]> seeds() throws IOException {
        return List.of(
                Fuzzing.resource("octa/format/arrow/rows.arrow"),
                Fuzzing.resource("octa/format/arrow/rows.arrows"),
                ArrowFiles.featherVersion1());
    }

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        Fuzzing.readRows(new ArrowReader(), "arrow", bytes);
    }
}
