package octa.fuzz;

import java.io.IOException;
import java.util.List;
import octa.format.parquet.ParquetFiles;
import octa.format.parquet.ParquetReader;

public final class ParquetFuzzer {
    private ParquetFuzzer() {}

    public static List<byte[]> seeds() throws IOException {
        return List.of(ParquetFiles.of(Fuzzing.COLUMNS), ParquetFiles.of(Fuzzing.COLUMNS, Fuzzing.COLUMNS));
    }

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        Fuzzing.read(new ParquetReader(), "parquet", bytes);
    }
}
