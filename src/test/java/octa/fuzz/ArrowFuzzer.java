package octa.fuzz;

import java.io.IOException;
import java.util.List;
import octa.format.arrow.ArrowFiles;
import octa.format.arrow.ArrowReader;

public final class ArrowFuzzer {
    private ArrowFuzzer() {}

    public static List<byte[]> seeds() throws IOException {
        return List.of(
                ArrowFiles.file(Fuzzing.COLUMNS),
                ArrowFiles.stream(Fuzzing.COLUMNS),
                ArrowFiles.oldStream(Fuzzing.COLUMNS),
                ArrowFiles.featherVersion1());
    }

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        Fuzzing.read(new ArrowReader(), "arrow", bytes);
    }
}
