package octa.report.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import octa.compare.model.Comparison;
import octa.compare.model.Row;
import octa.compare.model.RowSink;
import octa.compare.model.Status;
import octa.report.Budget;
import octa.report.Cell;
import octa.run.Warning;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/** Collects a comparison's rows and fits them to a budget. Lists are cut; the counts and the verdict never are. */
public final class CompareAnswer implements RowSink {
    /** A row as the answer holds it. {@code path} is null for a {@code same} row, which no later call continues from. */
    private record Kept(List<Cell> cells, @Nullable EntryPath path, boolean cut) {}

    private final Budget budget;
    private final List<Kept> rows = new ArrayList<>();
    private CompareColumns columns = new CompareColumns(List.of());
    private int notSame;

    public CompareAnswer(Budget budget) {
        this.budget = budget;
    }

    @Override
    public void start(List<String> labels) {
        columns = new CompareColumns(labels);
    }

    @Override
    public void row(Row row) {
        List<Cell> cells = columns.cells(row);
        List<Cell> cut = cells.stream().map(this::cut).toList();
        boolean same = row.status() == Status.SAME;
        notSame += same ? 0 : 1;
        rows.add(new Kept(cut, same ? null : row.path(), !cut.equals(cells)));
    }

    public ComparePayload payload(Comparison result, List<Warning> warnings) {
        int longest = IntStream.of(
                        rows.size(),
                        result.errors().size(),
                        result.byFolder().size(),
                        warnings.size(),
                        result.moves() == null ? 0 : result.moves().size())
                .max()
                .orElseThrow();
        // One cap for every list, so that a flood of errors does not push out the rows, or the reverse.
        var cut = new Budget.Cut<>(0, longest - 1, most -> {
            List<Warning> kept = new ArrayList<>(Budget.first(most, warnings));
            kept.add(new Warning(
                    "byte-budget",
                    "to fit " + budget.bytes() + " bytes, rows, errors, moves, by_folder and warnings hold at most "
                            + most
                            + " items each; pass next_after as after for more rows, or limit: 0 for everything"));
            return ComparePayload.of(result, firstRows(result, most), kept, most);
        });
        var whole = Budget.Cut.none(() -> ComparePayload.of(result, firstRows(result, longest), warnings, longest));
        return budget.fit(longest < budget.bytes() ? List.of(whole, cut) : List.of(cut));
    }

    /** As under the row cap, {@code same} rows are dropped first. One other row always stays, so that paging moves on. */
    private ComparePayload.Rows firstRows(Comparison result, int most) {
        int roomForOthers = Math.max(1, most);
        int roomForSame = most - notSame;
        List<List<Cell>> kept = new ArrayList<>();
        boolean cellTruncated = false;
        EntryPath last = null;
        for (Kept row : rows) {
            if ((row.path() == null ? roomForSame-- : roomForOthers--) > 0) {
                kept.add(row.cells());
                cellTruncated |= row.cut();
                last = row.path();
            }
        }
        return new ComparePayload.Rows(
                kept,
                kept.size(),
                cellTruncated,
                roomForOthers < 0 ? last : result.extent().nextAfter());
    }

    private Cell cut(Cell cell) {
        if (cell instanceof Cell.Text(String text) && text != null) {
            String fitted = budget.cut(text);
            return fitted.length() == text.length() ? cell : Cell.of(fitted);
        }
        return cell;
    }
}
