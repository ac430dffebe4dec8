package octa.fuzz;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import octa.format.avro.AvroReader;
import octa.format.avro.AvroRowsTest;

public final class AvroRowsFuzzer {

    private AvroRowsFuzzer() {}

    public static List<byte[]> seeds() throws IOException {
        var seeds = new ArrayList<byte[]>();
        for (String codec : List.of("null", "snappy", "deflate", "bzip2", "xz", "zstandard")) {
            seeds.add(AvroRowsTest.file(codec));
        }
        seeds.add(Fuzzing.resource("report-cases/avro-union-branch/old.avro"));
        seeds.add(Fuzzing.resource("report-cases/uuid-avro-against-parquet/old.avro"));
        return seeds;
    }

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        Fuzzing.readRows(new AvroReader(), "avro", bytes);
    }
}
