package octa.fuzz;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import octa.format.orc.OrcFiles;
import octa.format.orc.OrcReader;
import org.apache.orc.OrcProto.CompressionKind;

public final class OrcFuzzer {
    private OrcFuzzer() {}

    public static List<byte[]> seeds() throws IOException {
        var seeds = new ArrayList<byte[]>();
        for (CompressionKind compression : CompressionKind.values()) {
            seeds.add(OrcFiles.of(Fuzzing.COLUMNS, compression));
        }
        return seeds;
    }

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        Fuzzing.read(new OrcReader(), "orc", bytes);
    }
}
