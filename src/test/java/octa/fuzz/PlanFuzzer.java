package octa.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import octa.error.OctaException;
import octa.manifest.Manifests;
import octa.shard.ShardFiles;

public final class PlanFuzzer {
    private static final ShardFiles FILES = new ShardFiles(() -> Manifests.MAPPER);
    private static final Path FILE = Fuzzing.scratchFile();

    private PlanFuzzer() {}

    public static List<byte[]> seeds() throws IOException {
        return List.of(Fuzzing.resource("shards/plan-1.json"));
    }

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        try {
            FILES.readPlan(Files.write(FILE, bytes));
        } catch (OctaException refused) {
            // As it should be.
        }
    }
}
