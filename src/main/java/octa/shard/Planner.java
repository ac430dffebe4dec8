package octa.shard;

import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import octa.compare.FolderComparer;
import octa.compare.model.CompareRequest;
import octa.compare.model.Continuation;
import octa.compare.pair.CaseTwins;
import octa.compare.pair.Pair;
import octa.compare.side.Sides;
import octa.content.ReadQueue;
import octa.error.OctaException;
import octa.run.Run;
import octa.storage.Folder;
import octa.storage.model.AccessPolicy;
import octa.storage.model.EntryPath;

/** Lists the sides of a comparison, and cuts the path order into ranges of about equal work. It reads no file. */
@Singleton
public final class Planner {
    private static final int MAX_SHARDS = 100_000;

    /** Listing and opening a file take about as long as reading this much of one. */
    private static final long BYTES_PER_FILE = 32 << 10;

    private static final Set<String> WARNINGS_OF_THE_WHOLE = Set.of("include-unmatched", "names-differ-in-case");

    private final FolderComparer comparer;

    public Planner(FolderComparer comparer) {
        this.comparer = comparer;
    }

    /** {@code status} holds the statuses as they were named. The request must have no file limit. */
    public Plan plan(CompareRequest request, List<String> status, int shards, AccessPolicy access, Run run) {
        if (shards < 1 || shards > MAX_SHARDS) {
            throw new OctaException("--plan takes a number of shards from 1 to " + MAX_SHARDS + ", and got " + shards);
        }
        if (request.has(CompareRequest.Option.FIND_MOVES)) {
            throw new OctaException("--find-moves cannot be sharded, since a file may move from one shard to another");
        }
        if (request.journal() != null) {
            throw new OctaException("shards cannot share a journal; give each --run-shard a --journal of its own");
        }
        return comparer.list(request, access, run, (sides, pairs) -> plan(sides, pairs, status, shards, run));
    }

    private static Plan plan(Sides sides, Iterable<Pair> pairs, List<String> status, int shards, Run run) {
        long files = 0;
        long bytes = 0;
        double work = 0;
        try (var twins = new CaseTwins()) {
            for (Pair pair : pairs) {
                run.checkCancelled();
                twins.add(pair.path());
                ReadQueue.Load load = load(sides, pair);
                files += load.files();
                bytes += load.total();
                work += work(sides, pair);
            }
            twins.messages(pairs, run).forEach(message -> run.warn("names-differ-in-case", message));
        }
        return new Plan(
                Plan.VERSION,
                UUID.randomUUID().toString(),
                shards,
                files,
                bytes,
                sides.all().stream().map(side -> target(side.folder())).toList(),
                Plan.Options.of(sides.rules().request(), status),
                cuts(sides, pairs, work, shards, run),
                run.warnings().stream()
                        .filter(warning -> WARNINGS_OF_THE_WHOLE.contains(warning.code()))
                        .toList());
    }

    /** Each shard aims at an equal share of what is left, so that one huge file does not leave the next shards empty. */
    private static List<String> cuts(Sides sides, Iterable<Pair> pairs, double total, int shards, Run run) {
        List<String> cuts = new ArrayList<>();
        double left = total;
        double inShard = 0;
        EntryPath last = EntryPath.ROOT;
        for (Pair pair : pairs) {
            run.checkCancelled();
            double work = work(sides, pair);
            if (inShard > 0 && cuts.size() < shards - 1 && inShard + work / 2 > left / (shards - cuts.size())) {
                cuts.add(Continuation.of(last));
                left -= inShard;
                inShard = 0;
            }
            inShard += work;
            last = pair.path();
        }
        while (cuts.size() < shards - 1) {
            cuts.add(Continuation.of(last));
        }
        return cuts;
    }

    private static ReadQueue.Load load(Sides sides, Pair pair) {
        boolean extra = sides.rules().request().has(CompareRequest.Option.ONE_WAY) && pair.isExtra();
        return extra ? new ReadQueue.Load(0, 0, 0) : pair.load();
    }

    private static double work(Sides sides, Pair pair) {
        ReadQueue.Load load = load(sides, pair);
        return (double) load.total() + Math.max(1, load.files()) * BYTES_PER_FILE;
    }

    static Plan.Target target(Folder folder) {
        return new Plan.Target(
                folder.location().toString(),
                folder.place().serverWithoutLogin() + "/" + folder.place().path());
    }
}
