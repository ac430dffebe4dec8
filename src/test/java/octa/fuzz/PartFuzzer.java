package octa.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32C;
import octa.compare.model.Row;
import octa.compare.model.RowSelection;
import octa.compare.model.RowSink;
import octa.compare.model.Status;
import octa.error.OctaException;
import octa.manifest.Manifests;
import octa.run.Run;
import octa.shard.Plan;
import octa.shard.ShardFiles;
import octa.shard.ShardMerger;

/** The part gets its checksum back, and is merged with the other one of its plan. */
public final class PartFuzzer {
    private static final Path SAMPLES = Path.of("src/test/resources/shards");
    private static final ShardFiles FILES = new ShardFiles(() -> Manifests.MAPPER);
    private static final Plan PLAN = FILES.readPlan(SAMPLES.resolve("plan-1.json"));
    private static final RowSelection SHOWN =
            new RowSelection(Status.parse(PLAN.options().status()), 10, true);
    private static final Path FILE = Fuzzing.scratchFile();

    private PartFuzzer() {}

    public static List<byte[]> seeds() throws IOException {
        return List.of(Fuzzing.resource("shards/part-1-0"));
    }

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        List<String> lines = new String(bytes, UTF_8).lines().toList();
        var crc = new CRC32C();
        lines.stream().limit(Math.max(lines.size() - 1, 0)).forEach(line -> crc.update(line.getBytes(UTF_8)));
        Files.writeString(
                FILE, String.join("\n", lines).replaceFirst("\"crc32c\":[0-9]+", "\"crc32c\":" + crc.getValue()));
        RowSink discard = new RowSink() {
            @Override
            public void start(List<String> labels) {}

            @Override
            public void row(Row row) {}
        };
        try {
            new ShardMerger(FILES).merge(PLAN, List.of(FILE, SAMPLES.resolve("part-1-1")), SHOWN, new Run(), discard);
        } catch (OctaException refused) {
            // As it should be.
        }
    }
}
