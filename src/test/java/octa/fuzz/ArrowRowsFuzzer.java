package octa.fuzz;

import java.util.List;
import octa.format.arrow.ArrowReader;
import octa.format.arrow.ArrowFiles;
import java.io.IOException;


public final class ArrowRowsFuzzer {
    

    private ArrowRowsFuzzer() {}

    public static List<byte[]> seeds() throws IOException {
        return List.of(Fuzzing.resource("octa/format/arrow/rows.arrow"), Fuzzing.resource("octa/format/arrow/rows.arrows"), ArrowFiles.featherVersion1());
    }

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        Fuzzing.readRows(new ArrowReader(), "arrow", bytes);
    }
}
