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

/** Collects a comparison's rows and fits them to a budget. Lists are cut; the counts and the verdict never are. */
public final class CompareAnswer implements RowSink {
    private final Budget budget;
    private final List<Row> rows = new ArrayList<>();

    public CompareAnswer(Budget budget) {
        this.budget = budget;
    }

    @Override
    public void start(List<String> labels) {}

    @Override
    public void row(Row row) {
        rows.add(row);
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
        if (longest < budget.bytes()) {
            ComparePayload whole = ComparePayload.of(result, firstRows(result, longest), warnings, longest);
            if (budget.fits(whole)) {
                return whole;
            }
        }
        // One cap for every list, so that a flood of errors does not push out the rows, or the reverse.
        return budget.largestFitting(longest - 1, most -> {
            List<Warning> kept = new ArrayList<>(warnings.subList(0, Math.min(most, warnings.size())));
            kept.add(new Warning(
                    "byte-budget",
                    "to fit " + budget.bytes() + " bytes, rows, errors, moves, by_folder and warnings hold at most "
                            + most
                            + " items each; narrow the call with status or include, or pass limit: 0 for everything"));
            return ComparePayload.of(result, firstRows(result, most), kept, most);
        });
    }

    /** As under the row cap, {@code same} rows are dropped first. */
    private ComparePayload.Rows firstRows(Comparison result, int most) {
        var columns = new CompareColumns(result.labels());
        long roomForOthers = most;
        long roomForSame =
                most - rows.stream().filter(row -> row.status() != Status.SAME).count();
        List<List<Cell>> kept = new ArrayList<>();
        boolean cellTruncated = false;
        for (Row row : rows) {
            long room = row.status() == Status.SAME ? roomForSame-- : roomForOthers--;
            if (room > 0) {
                List<Cell> cells = columns.cells(row);
                List<Cell> cut = cells.stream().map(this::cut).toList();
                cellTruncated |= !cut.equals(cells);
                kept.add(cut);
            }
        }
        return new ComparePayload.Rows(kept, kept.size(), cellTruncated);
    }

    private Cell cut(Cell cell) {
        return cell instanceof Cell.Text text && text.value() != null ? Cell.of(budget.cut(text.value())) : cell;
    }
}
