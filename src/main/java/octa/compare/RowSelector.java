package octa.compare;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import octa.compare.model.Comparison;
import octa.compare.model.Row;
import octa.compare.model.RowSelection;
import octa.compare.model.RowSink;
import octa.compare.model.Status;
import octa.run.Run;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/** Passes on the selected rows. Without a cap they go at once; with one they wait until it is known which of them fit. */
public final class RowSelector {
    private final RowSelection selection;
    private final RowSink sink;
    private final List<Row> same = new ArrayList<>();
    private final List<Row> others = new ArrayList<>();
    private volatile boolean roomForSame = true;
    private volatile boolean roomForOthers = true;

    public RowSelector(RowSelection selection, RowSink sink) {
        this.selection = selection;
        this.sink = sink;
    }

    /** Whether a later row with this status could be shown with its hashes. Workers ask this while rows come in. */
    boolean showsHash(Status status) {
        return selection.hashes() && selection.statuses().contains(status) && hasRoomFor(status);
    }

    private boolean hasRoomFor(Status status) {
        return status == Status.SAME ? roomForSame : roomForOthers;
    }

    public void offer(Row row) {
        if (!selection.statuses().contains(row.status())) {
            return;
        }
        if (selection.limit() == 0) {
            sink.row(row);
        } else if (hasRoomFor(row.status())) {
            (row.status() == Status.SAME ? same : others).add(row);
            roomForSame = same.size() + others.size() < selection.limit();
            roomForOthers = others.size() < selection.limit();
        }
    }

    /** The last row kept, if the cap cut rows that are not the same. Then no {@code same} row is shown. */
    public @Nullable EntryPath nextAfter(Comparison.Counts all) {
        long availableOthers = selected(all) - (selection.statuses().contains(Status.SAME) ? all.same() : 0);
        return selection.limit() > 0 && availableOthers > others.size()
                ? others.getLast().path()
                : null;
    }

    private long selected(Comparison.Counts all) {
        return selection.statuses().stream().mapToLong(all::count).sum();
    }

    /** Returns how many rows there were before the cap. {@code all} counts every row, offered or not. */
    public long finish(Comparison.Counts all, Run run) {
        long available = selected(all);
        if (selection.limit() > 0 && available > selection.limit()) {
            run.warn(
                    "row-limit",
                    "showing " + selection.limit() + " of " + available + " rows; a limit of 0 shows them all");
        }
        Stream.concat(others.stream(), same.stream().limit(selection.limit() - others.size()))
                .sorted(Comparator.comparing(Row::path))
                .forEach(sink::row);
        return available;
    }
}
