package octa.compare;

import java.time.Instant;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import octa.compare.journal.Journal;
import octa.compare.judge.DigestComparison;
import octa.compare.judge.Judge;
import octa.compare.judge.MoveFinder;
import octa.compare.model.CompareRequest;
import octa.compare.model.CompareRequest.Option;
import octa.compare.model.Row;
import octa.compare.pair.CaseTwins;
import octa.compare.pair.Pair;
import octa.compare.pair.Pairing;
import octa.compare.side.Resources;
import octa.compare.side.Side;
import octa.compare.side.SideDigests;
import octa.compare.side.Sides;
import octa.content.ChunkSizes;
import octa.content.ReadQueue;
import octa.run.Run;
import octa.run.Workers;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/** Takes every pair of the listed sides to the journal or the judge, with many files being read at once. */
final class PairChecker {
    /** While a list's algorithm is undecided, this many files are read one at a time, so that the first match decides. */
    private static final int READ_IN_TURN = 16;

    private final Sides sides;
    private final CompareRequest request;
    private final @Nullable Journal journal;
    private final ResultBuilder results;
    private final ChunkSizes chunkSizes;
    private final Run run;
    private final Pairing pairs;
    private final Judge judge;
    private final @Nullable MoveFinder moves;
    private final @Nullable EntryPath end;
    private int readInTurn;

    PairChecker(
            Sides sides,
            @Nullable Journal journal,
            ResultBuilder results,
            ChunkSizes chunkSizes,
            Resources resources,
            Run run) {
        this.sides = sides;
        this.request = sides.rules().request();
        this.journal = journal;
        this.results = results;
        this.chunkSizes = chunkSizes;
        this.run = run;
        this.pairs = new Pairing(sides, resources, run);
        this.judge = new Judge(sides.all(), request, results::showsHash, run);
        this.moves = request.has(Option.FIND_MOVES)
                ? new MoveFinder(sides.all(), !request.has(Option.NO_DOWNLOAD), resources, run)
                : null;
        this.end = sides.end();
    }

    void checkAll() {
        decideAlgorithms();
        try (var beside = new Workers(false, 1, run)) {
            Future<List<String>> caseTwins = beside.submit(0, this::survey);
            read(results, queue -> pairs.forEach(pair -> check(pair, queue)));
            beside.await(caseTwins).forEach(message -> run.warn("names-differ-in-case", message));
        }
        if (journal != null) {
            journal.finish(this::isCovered);
        }
        if (moves != null) {
            read(moves::accept, moves::hashCandidates);
            results.setMoves(moves.moves());
        }
    }

    private <T> void read(ReadQueue.Receiver<T> receiver, Consumer<ReadQueue<T>> jobs) {
        try (var queue = new ReadQueue<>(sides.haveLatency(), request.jobs(), chunkSizes, run, receiver)) {
            try {
                jobs.accept(queue);
                queue.finish();
            } finally {
                results.addBytesOf(queue);
            }
        }
    }

    private void check(Pair pair, ReadQueue<Row> queue) {
        run.checkCancelled();
        if (moves != null) {
            moves.consider(pair);
        }
        Row recalled = journal == null ? null : journal.recall(pair, this::isCovered);
        if (isExtra(pair)) {
            results.addExtra();
            return;
        }
        ReadQueue.Load load = pair.load();
        Row known = recalled != null ? recalled : judge.fromListings(pair);
        if (known != null) {
            queue.add(
                    new ReadQueue.Load(0, 0, load.total()),
                    _ -> recalled != null ? recalled : recorded(known, Instant.now()));
        } else if (journal == null) {
            queue.add(load, reader -> judge.judge(pair, reader));
        } else {
            queue.add(load, reader -> {
                Instant started = Instant.now();
                return recorded(judge.judge(pair, reader), started);
            });
        }
        if (load.files() > 0 && readInTurn < READ_IN_TURN) {
            readInTurn = isUndecided() ? readInTurn + 1 : READ_IN_TURN;
            if (readInTurn < READ_IN_TURN) {
                queue.finish();
            }
        }
    }

    /** Workers call this, so that a row need not wait for a large file before it to be saved. */
    private Row recorded(Row row, Instant started) {
        if (journal != null) {
            journal.record(row, started);
        }
        return row;
    }

    /** Two recorded digests are compared without reading, so any match between them can decide before the first row. */
    private void decideAlgorithms() {
        if (sides.all().stream()
                        .filter(side -> !side.digests().algorithms().isEmpty())
                        .count()
                < 2) {
            return;
        }
        var digests = new DigestComparison(sides.all());
        for (var ahead = pairs.iterator(); isUndecided() && ahead.hasNext(); ) {
            run.checkCancelled();
            digests.decideAlgorithms(ahead.next());
        }
    }

    private boolean isUndecided() {
        return sides.all().stream().map(Side::digests).anyMatch(SideDigests::isUndecided);
    }

    /** Runs ahead of the reading, to give progress its totals. Returns a message for each path that has a twin in another case. */
    private List<String> survey() {
        long rows = 0;
        long bytes = 0;
        try (var twins = new CaseTwins()) {
            for (Pair pair : pairs) {
                run.checkCancelled();
                twins.add(pair.path());
                if (!isExtra(pair)) {
                    rows++;
                    bytes += pair.load().total();
                }
            }
            run.progress().expect(rows, bytes);
            results.expectRows(rows);
            return twins.messages(pairs, run);
        }
    }

    private boolean isExtra(Pair pair) {
        return request.has(Option.ONE_WAY) && pair.isExtra();
    }

    private boolean isCovered(EntryPath path) {
        return sides.rules().covers(path) && (end == null || path.compareTo(end) <= 0);
    }
}
