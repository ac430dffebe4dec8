package octa.compare;

import io.quarkus.arc.All;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import octa.compare.judge.Judge;
import octa.compare.judge.MoveFinder;
import octa.compare.judge.StoredChecksums;
import octa.compare.model.CompareRequest;
import octa.compare.model.CompareRequest.Option;
import octa.compare.model.Comparison;
import octa.compare.model.Copy;
import octa.compare.model.Row;
import octa.compare.model.RowSink;
import octa.compare.pair.Pair;
import octa.compare.pair.Pairing;
import octa.compare.pair.Spellings;
import octa.compare.side.Side;
import octa.compare.side.Sides;
import octa.content.ChunkSizes;
import octa.content.ReadQueue;
import octa.manifest.ManifestFormat;
import octa.run.Run;
import octa.run.Workers;
import octa.storage.Storage;
import octa.storage.model.AccessPolicy;

/** Answers whether folders hold the same bytes: list, pair, judge, count. */
@Singleton
public final class FolderComparer {
    private final Storage storage;
    private final List<ManifestFormat> formats;
    private final ChunkSizes chunkSizes;

    /** Compares folders only. */
    public FolderComparer(Storage storage) {
        this(storage, List.of());
    }

    @Inject
    public FolderComparer(Storage storage, @All List<ManifestFormat> formats) {
        this(storage, formats, ChunkSizes.DEFAULT);
    }

    FolderComparer(Storage storage, List<ManifestFormat> formats, ChunkSizes chunkSizes) {
        this.formats = formats;
        this.storage = storage;
        this.chunkSizes = chunkSizes;
    }

    public Comparison compare(CompareRequest request, AccessPolicy access, Run run, RowSink sink) {
        List<Side> sides = Sides.list(request, storage, formats, access, run);
        var pairs = new Pairing(sides, Spellings.toPair(sides, run));
        MoveFinder moves = request.has(Option.FIND_MOVES) ? new MoveFinder(sides) : null;

        var tally = new Tally(sides);
        var selector = new RowSelector(request.rows(), sink);
        var judge = new Judge(
                sides, selector::showsHash, request.has(Option.USE_CHECKSUMS) ? new StoredChecksums(sides, run) : null);
        boolean remote = sides.stream().anyMatch(side -> side.folder().isRemote());
        long bytesRead;
        long extra = 0;
        sink.start(sides.stream().map(Side::label).toList());
        try (var beside = new Workers(false, 1, run);
                var queue = new ReadQueue<>(remote, request.jobs(), chunkSizes, run, new Rows(tally, selector, sink))) {
            Future<Set<Long>> caseClashes = beside.submit(0, () -> survey(pairs, request, run));
            for (Pair pair : pairs) {
                if (moves != null) {
                    moves.consider(pair);
                }
                if (isExtra(pair, request)) {
                    extra++;
                } else {
                    queue.add(pair.load(), reader -> judge.judge(pair, reader));
                }
            }
            bytesRead = queue.finish();
            Spellings.warnOfCase(pairs, beside.await(caseClashes), run);
        }
        long available = selector.finish(run);
        if (moves != null) {
            bytesRead += moves.search(remote, request.jobs(), chunkSizes, run);
        }
        if (tally.counts().total() == 0) {
            run.warn(
                    "no-files",
                    "there is no file to compare" + (request.has(Option.ONE_WAY) ? " in the first folder" : "")
                            + (request.has(Option.NO_RECURSIVE) ? " at the top level" : ""));
        }
        return new Comparison(
                IntStream.range(0, sides.size())
                        .mapToObj(i -> new Comparison.Compared(
                                sides.get(i).label(),
                                sides.get(i).folder().location().toString(),
                                sides.get(i).kind(),
                                sides.get(i).files().size(),
                                tally.missingFrom(i),
                                sides.get(i).truncated(),
                                null))
                        .toList(),
                new Comparison.Summary(
                        tally.counts(),
                        extra,
                        bytesRead,
                        0,
                        request.has(Option.USE_CHECKSUMS) ? new Comparison.ByChecksum(tally.byChecksum(), 0, 0) : null,
                        null),
                tally.byFolder(),
                available,
                tally.errors(),
                tally.errors().size(),
                moves == null ? null : moves.moves(),
                new Comparison.Extent(false, null, null));
    }

    /** Runs ahead of the reading, for the progress totals and the names. Returns the case hashes that paths share. */
    private static Set<Long> survey(Pairing pairs, CompareRequest request, Run run) {
        long rows = 0;
        long bytes = 0;
        LongStream.Builder caseHashes = LongStream.builder();
        for (Pair pair : pairs) {
            run.checkCancelled();
            caseHashes.add(Spellings.caseHash(pair.path()));
            if (!isExtra(pair, request)) {
                rows++;
                bytes += pair.load().total();
            }
        }
        run.progress().expect(rows, bytes);
        return Spellings.repeated(caseHashes.build().toArray());
    }

    private static boolean isExtra(Pair pair, CompareRequest request) {
        return request.has(Option.ONE_WAY) && pair.copies().getFirst() instanceof Copy.Absent;
    }

    private record Rows(Tally tally, RowSelector selector, RowSink sink) implements ReadQueue.Receiver<Row> {
        @Override
        public void accept(Row row) {
            tally.add(row);
            selector.offer(row);
        }

        @Override
        public void idle() {
            sink.idle();
        }
    }
}
