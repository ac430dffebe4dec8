package octa.fuzz;

import java.io.IOException;
import java.util.List;
import octa.format.avro.AvroFiles;
import octa.format.avro.AvroReader;

public final class AvroFuzzer {
    private AvroFuzzer() {}

    public static List<byte[]> seeds() throws IOException {
        return List.of(AvroFiles.of(Fuzzing.COLUMNS));
    }

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        Fuzzing.read(new AvroReader(), "avro", bytes);
    }
}
