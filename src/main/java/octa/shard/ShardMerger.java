package octa.shard;

import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import octa.compare.RowSelector;
import octa.compare.model.Comparison;
import octa.compare.model.RowSelection;
import octa.compare.model.RowSink;
import octa.compare.model.Status;
import octa.error.OctaException;
import octa.run.Run;

/** Puts the parts of a plan together into the rows and the result that one run would have given. */
@Singleton
public final class ShardMerger {
    private static final int ABSENT_NAMED = 20;

    private final ShardFiles files;

    public ShardMerger(ShardFiles files) {
        this.files = files;
    }

    /** The parts may come in any order. All of them are checked before the first row is passed on. */
    public Comparison merge(Plan plan, List<Path> parts, RowSelection shown, Run run, RowSink sink) {
        if (!Status.parse(plan.options().status()).containsAll(shown.statuses())) {
            throw new OctaException("the plan keeps only the rows that are "
                    + String.join(", ", plan.options().status()));
        }
        var totals = new MergedTotals(plan, run);
        Map<Integer, PartFile> byShard = check(plan, parts, run);
        var selector = new RowSelector(shown, sink);
        boolean started = false;
        for (PartFile part : byShard.values()) {
            if (!started) {
                sink.start(part.read(null).totals().folders().stream()
                        .map(Comparison.Compared::label)
                        .toList());
                started = true;
            }
            totals.add(part.read(selector::offer).totals());
        }
        return totals.result(selector);
    }

    private Map<Integer, PartFile> check(Plan plan, List<Path> parts, Run run) {
        Map<Integer, PartFile> byShard = new TreeMap<>();
        for (Path path : parts) {
            var part = new PartFile(path, plan.folders().size(), files.json(), run);
            PartLine.Header header = part.read(null).header();
            if (!plan.id().equals(header.plan()) || header.shard() < 0 || header.shard() >= plan.shards()) {
                throw new OctaException(path + ": a part of another plan");
            }
            PartFile earlier = byShard.put(header.shard(), part);
            if (earlier != null) {
                throw new OctaException(
                        path + ": the part of shard " + header.shard() + " is given twice, first as " + earlier.path());
            }
        }
        List<String> absent = IntStream.range(0, plan.shards())
                .filter(shard -> !byShard.containsKey(shard))
                .mapToObj(String::valueOf)
                .toList();
        if (!absent.isEmpty()) {
            throw new OctaException("no part was given for " + (absent.size() == 1 ? "shard " : "shards ")
                    + String.join(", ", absent.subList(0, Math.min(absent.size(), ABSENT_NAMED)))
                    + (absent.size() > ABSENT_NAMED ? " and " + (absent.size() - ABSENT_NAMED) + " more" : ""));
        }
        return byShard;
    }
}
