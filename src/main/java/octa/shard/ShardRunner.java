package octa.shard;

import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import octa.compare.FolderComparer;
import octa.compare.SubfolderRanking;
import octa.compare.model.Comparison;
import octa.compare.model.Continuation;
import octa.compare.model.Row;
import octa.compare.model.RowSink;
import octa.error.OctaException;
import octa.run.Run;
import octa.storage.Folder;
import octa.storage.Storage;
import octa.storage.model.AccessPolicy;
import org.jspecify.annotations.Nullable;

/** Compares one range of a plan, and writes its part. A run that fails leaves the part without its last line. */
@Singleton
public final class ShardRunner {
    /** {@code jobs} is 0 for the plan's own. */
    public record Shard(
            Plan plan, int number, int jobs, @Nullable String journal) {}

    /** These speak of totals, so the merge raises them for the whole comparison. */
    private static final Set<String> WARNINGS_OF_TOTALS = Set.of("no-files", "row-limit", "error-limit");

    private final Storage storage;
    private final FolderComparer comparer;
    private final ShardFiles files;

    public ShardRunner(Storage storage, FolderComparer comparer, ShardFiles files) {
        this.storage = storage;
        this.comparer = comparer;
        this.files = files;
    }

    /** {@code out} gets each line with its end. */
    public Comparison run(Shard shard, AccessPolicy access, Run run, Consumer<byte[]> out) {
        Plan plan = shard.plan();
        if (shard.number() < 0 || shard.number() >= plan.shards()) {
            throw new OctaException(
                    "the plan has shards 0 to " + (plan.shards() - 1) + ", and no shard " + shard.number());
        }
        for (Plan.Target planned : plan.folders()) {
            Folder folder = storage.open(planned.location(), access, run);
            Plan.Target found = Planner.target(folder);
            if (!found.resolved().equals(folder.place().withoutLogin(planned.resolved()))) {
                throw new OctaException(
                        planned.location() + " is " + found.resolved() + " here, but was " + planned.resolved()
                                + " when the plan was made; give this machine the same mounts and connections");
            }
        }
        var part = new PartWriter(new PartLine.Header(PartLine.VERSION, plan.id(), shard.number()), out);
        Comparison result = comparer.compare(
                plan.request(plan.range(shard.number()), shard.jobs(), shard.journal()), access, run, part);
        part.finish(result, run);
        return result;
    }

    private final class PartWriter implements RowSink {
        private final PartLine.Header header;
        private final Consumer<byte[]> out;
        private final CRC32C crc = new CRC32C();
        private final SubfolderRanking subfolders = new SubfolderRanking();

        PartWriter(PartLine.Header header, Consumer<byte[]> out) {
            this.header = header;
            this.out = out;
        }

        @Override
        public void start(List<String> labels) {
            write(header);
        }

        @Override
        public void counted(Row row) {
            subfolders.add(row.path().topFolder(), Comparison.Counts.of(row.status()));
        }

        @Override
        public void row(Row row) {
            write(new PartLine(PartRow.of(row), null));
        }

        void finish(Comparison result, Run run) {
            Comparison.Summary summary = result.summary();
            var totals = new PartLine.Totals(
                    crc.getValue(),
                    result.folders(),
                    summary.rows(),
                    summary.extra(),
                    summary.bytesRead(),
                    summary.sameFile(),
                    summary.checksums(),
                    recalled(result),
                    subfolders.finishRange().stream()
                            .map(it -> new PartLine.SubfolderCounts(Continuation.of(it.folder()), it.rows()))
                            .toList(),
                    result.errors().stream()
                            .map(it -> new PartLine.PathError(
                                    it.folder(), Continuation.of(it.path()), it.code(), it.reason()))
                            .toList(),
                    result.errorCount(),
                    run.warnings().stream()
                            .filter(warning -> !WARNINGS_OF_TOTALS.contains(warning.code()))
                            .toList(),
                    result.scope().common(),
                    result.scope().links());
            writeLine(PartLine.sealed(files.write(new PartLine(null, totals))));
        }

        private static PartLine.@Nullable Recalled recalled(Comparison result) {
            Comparison.FromJournal rows = result.summary().fromJournal();
            String journal = result.scope().journal();
            if (rows == null || journal == null) {
                return null;
            }
            Instant oldest = rows.oldest();
            return new PartLine.Recalled(journal, rows.rows(), oldest == null ? null : oldest.toEpochMilli());
        }

        private void write(Object value) {
            writeLine(files.write(value));
        }

        private void writeLine(byte[] json) {
            crc.update(json);
            byte[] line = Arrays.copyOf(json, json.length + 1);
            line[json.length] = '\n';
            out.accept(line);
        }
    }
}
