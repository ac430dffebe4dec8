package octa.report.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import octa.compare.model.Comparison;
import octa.compare.model.Row;
import octa.compare.model.Status;
import octa.report.Words;
import octa.report.document.Block;
import octa.report.document.Items;
import octa.report.document.State;
import octa.report.document.Text;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/** Gathers the lines of the table in bounded memory. A folder that is wholly missing takes one line. */
final class TableLines {
    private record Line(State state, String word, String path, String reason) {}

    static final int MOST = 100_000;

    /** Rows in a run that share a line. {@code folder} is null if the line is for one row alone. */
    private record Rows(
            EntryPath first, Line line, @Nullable EntryPath folder, String absence, long count, long bytes) {}

    private final List<String> labels;
    private final List<Rows> kept = new ArrayList<>();
    private long dropped;

    TableLines(List<String> labels) {
        this.labels = labels;
    }

    void add(Row row) {
        EntryPath folder = row.status() == Status.MISSING ? row.missingFolder() : null;
        String absence = folder == null ? "" : RowWords.absence(row, labels).orElseThrow();
        long bytes = folder == null ? 0 : Math.max(0, RowWords.firstListed(row).size());
        Rows last = kept.isEmpty() ? null : kept.getLast();
        if (folder != null && last != null && folder.equals(last.folder()) && absence.equals(last.absence())) {
            kept.set(
                    kept.size() - 1,
                    new Rows(last.first(), last.line(), folder, absence, last.count() + 1, last.bytes() + bytes));
        } else if (kept.size() < MOST) {
            var line = new Line(
                    CompareDocument.state(row.status()),
                    row.status().id(),
                    row.path().toString(),
                    RowWords.reason(row, labels));
            kept.add(new Rows(row.path(), line, folder, absence, 1, bytes));
        } else {
            dropped++;
        }
    }

    Block table(Comparison result) {
        List<Line> all = all(result);
        Items<List<Text>> rows = Items.of(
                "row",
                all,
                line -> List.of(
                        new Text.Tag(line.state(), line.word()), Text.name(line.path()), Text.of(line.reason())));
        return new Block.Table(
                List.of(
                        Block.Head.of("Status", Status.DIFFERENT.id().length()),
                        Block.Head.of("Path"),
                        Block.Head.of("Reason")),
                rows.outOf(all.size() + dropped).withHint("-f tsv lists every row."),
                Block.Layout.PLAIN);
    }

    /** The rows, then the moves, then the errors that have no row, such as a folder that could not be listed. */
    private List<Line> all(Comparison result) {
        List<Comparison.Move> moves = Objects.requireNonNullElse(result.moves(), List.of());
        NavigableSet<String> moved = new TreeSet<>();
        moves.forEach(
                move -> moved.addAll(List.of(move.from().toString(), move.to().toString())));
        boolean capped = result.extent().nextAfter() != null || result.extent().stop() != null;
        List<Line> lines = new ArrayList<>();
        for (Rows rows : kept) {
            if (rows.count() == 1 && !moved.contains(rows.line().path())) {
                lines.add(rows.line());
            } else if (rows.count() > 1 && countUnder(rows.folder() + "/", moved) < rows.count()) {
                lines.add(folded(rows, capped && rows.equals(kept.getLast())));
            }
        }
        for (Comparison.Move move : moves) {
            String to = "to " + move.to() + " in " + labels.getLast()
                    + (move.size() < 0 ? "" : " (" + Words.size(move.size()) + ")");
            lines.add(new Line(State.ADDED, "moved", move.from().toString(), to));
        }
        Set<EntryPath> shown = kept.stream().map(Rows::first).collect(Collectors.toSet());
        result.errors().stream()
                .filter(error -> !shown.contains(error.path()))
                .forEach(error -> lines.add(new Line(
                        State.ERROR,
                        Status.ERROR.id(),
                        error.path().toString(),
                        error.folder() + ": " + error.reason())));
        return lines;
    }

    private static Line folded(Rows rows, boolean mayGoOn) {
        String amount =
                (mayGoOn ? "at least " : "") + Words.count(rows.count(), "file") + ", " + Words.size(rows.bytes());
        return new Line(
                rows.line().state(), rows.line().word(), rows.folder() + "/", rows.absence() + " (" + amount + ")");
    }

    private static int countUnder(String prefix, NavigableSet<String> paths) {
        return paths.subSet(prefix, prefix + Character.MAX_VALUE).size();
    }
}
