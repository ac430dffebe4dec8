package octa.compare;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import octa.compare.model.CompareRequest;
import octa.compare.model.CompareRequest.Option;
import octa.compare.model.Comparison;
import octa.compare.model.Row;
import octa.compare.model.RowSink;
import octa.compare.model.Status;
import octa.compare.side.Root;
import octa.compare.side.Side;
import octa.compare.side.Sides;
import octa.content.ReadQueue;
import octa.error.Failures;
import octa.run.CancelledException;
import octa.run.Run;
import octa.run.Scope;
import octa.storage.filter.Filter;
import octa.storage.filter.PathRange;
import octa.storage.model.Entry;
import org.jspecify.annotations.Nullable;

/** Takes the rows of a run in path order, and can say at any point what the run has found so far. */
final class ResultBuilder implements ReadQueue.Receiver<Row> {
    private final Instant started = Instant.now();
    private final CompareRequest request;
    private final RowSink sink;
    private final Run run;
    private final RowSelector selector;
    private final List<Long> fileCounts = new ArrayList<>();
    private @Nullable Sides sides;
    private Tally tally;
    private long extra;
    private long bytesRead;
    private long bytesDownloaded;
    private List<Comparison.Move> moves = List.of();
    private volatile long rowsExpected;

    ResultBuilder(CompareRequest request, RowSink sink, Run run) {
        this.request = request;
        this.sink = sink;
        this.run = run;
        this.selector = new RowSelector(request.rows(), sink);
        this.tally = new Tally(List.of(), request.range(), run);
    }

    void start(Sides listed) {
        tally = new Tally(listed.all(), request.range(), run);
        listed.all().forEach(side -> fileCounts.add(fileCount(side, request.range())));
        sides = listed;
        sink.start(listed.all().stream().map(Side::label).toList());
    }

    private static long fileCount(Side side, PathRange range) {
        return range.isAll()
                ? side.listing().entries().count()
                : side.listing().entries().stream()
                        .map(Entry::path)
                        .filter(range::contains)
                        .count();
    }

    boolean hasStarted() {
        return sides != null;
    }

    boolean showsHash(Status status) {
        return selector.showsHash(status);
    }

    @Override
    public void accept(Row row) {
        tally.add(row);
        sink.counted(row);
        selector.offer(row);
    }

    @Override
    public void idle() {
        sink.idle();
    }

    void addExtra() {
        extra++;
    }

    void addBytesOf(ReadQueue<?> queue) {
        bytesRead += queue.bytesRead();
        bytesDownloaded += queue.bytesDownloaded();
    }

    void setMoves(List<Comparison.Move> found) {
        moves = found;
    }

    void expectRows(long rows) {
        rowsExpected = rows;
    }

    Comparison finish(List<Root> roots) {
        if (tally.counts().total() == 0) {
            run.warn("no-files", request.noFilesMessage());
        }
        return result(roots, null);
    }

    void stop(List<Root> roots, Throwable failure) {
        boolean interrupted = failure instanceof CancelledException;
        var stop = new Comparison.Stop(Failures.describe(failure), interrupted, rowsExpected, tally.lastPath());
        try {
            if (!hasStarted()) {
                sink.start(roots.stream().map(Root::label).toList());
            }
            sink.stopped(result(roots, stop));
        } catch (RuntimeException sinkFailed) {
            // The sink may be what failed in the first place, and that is the failure to report.
        }
    }

    private Comparison result(List<Root> roots, Comparison.@Nullable Stop stop) {
        long available = selector.finish(tally.counts(), run);
        tally.warn();
        Filter filter = sides == null ? request.filter() : sides.rules().filter();
        Scope common = Scope.since(
                        started,
                        roots.stream().map(root -> root.folder().endpoint()).toList(),
                        filter.includePatterns(),
                        filter.excludePatterns(),
                        sides == null ? 0 : sides.leftOut())
                .withLeftOutFolders(sides == null ? List.of() : sides.leftOutFolders());
        return new Comparison(
                folders(roots),
                new Comparison.Summary(
                        tally.counts(),
                        extra,
                        bytesRead,
                        tally.sameFile(),
                        request.usesChecksums() ? tally.byChecksum(bytesDownloaded) : null,
                        request.journal() == null ? null : tally.fromJournal()),
                tally.subfolders().finish(),
                available,
                tally.errors().list(),
                tally.errors().count(),
                request.has(Option.FIND_MOVES) ? moves : null,
                new Comparison.Extent(request.range().after() != null, selector.nextAfter(tally.counts()), stop),
                request.scope(
                        common, sides == null ? request.links() : sides.rules().links()));
    }

    private List<Comparison.Compared> folders(List<Root> roots) {
        List<Comparison.Compared> folders = new ArrayList<>();
        for (int i = 0; i < roots.size(); i++) {
            Side side = sides == null ? null : sides.all().get(i);
            Root root = roots.get(i);
            folders.add(new Comparison.Compared(
                    root.label(),
                    root.folder().location().toString(),
                    root.kind(),
                    side == null ? 0 : fileCounts.get(i),
                    side == null ? 0 : tally.missingFrom(i),
                    side != null && side.listing().truncated(),
                    side == null ? null : side.digests().title()));
        }
        return folders;
    }
}
