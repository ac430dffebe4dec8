package octa.data.match;

import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.stream.Stream;
import octa.data.cell.ColumnPlan;
import octa.data.cell.RowBytes;
import octa.data.cell.ValueText;
import octa.data.model.Both;
import octa.data.model.ExampleRow;
import octa.data.model.Role;
import octa.data.model.RowDifferences;
import octa.data.part.Part;
import octa.format.Value;
import org.jspecify.annotations.Nullable;

/** Counts the rows that differ, and keeps the first of them as examples. */
final class DifferenceTally {
    /** A row that only one side has, or an old row and its {@code counterpart}. */
    private record Finding(Suspect row, @Nullable Suspect counterpart, BitSet columns) {}

    private static final BitSet NO_COLUMNS = new BitSet();

    private final Matching matching;
    private final List<Part> parts;
    private final Comparator<Finding> order;
    private final PriorityQueue<Finding> latestFirst;
    private final BitSet columns = new BitSet();
    private long changed;
    private long onlyOld;
    private long onlyNew;

    DifferenceTally(Matching matching, List<Part> parts) {
        this.matching = matching;
        this.parts = parts;
        int oldParts =
                (int) parts.stream().filter(part -> part.side() == Role.OLD).count();
        // The sides take turns, so that a short list shows both.
        this.order = Comparator.<Finding>comparingInt(
                        found -> found.row.part() - (found.row.part() < oldParts ? 0 : oldParts))
                .thenComparingLong(found -> found.row.number())
                .thenComparingInt(found -> found.row.part());
        this.latestFirst = new PriorityQueue<>(order.reversed());
    }

    void count(long changedRows, long oldRows, long newRows) {
        changed += changedRows;
        onlyOld += oldRows;
        onlyNew += newRows;
    }

    void addChange(Suspect older, Suspect newer) {
        BitSet cells = RowBytes.differingCells(
                older.encoded(), newer.encoded(), matching.request().toleranceOrZero());
        columns.or(cells);
        offer(new Finding(older, newer, cells));
    }

    void addLoneRow(Suspect row) {
        offer(new Finding(row, null, NO_COLUMNS));
    }

    void addColumn(int column) {
        columns.set(column);
    }

    RowDifferences result() {
        List<Finding> findings = latestFirst.stream().sorted(order).toList();
        List<Suspect> rows = findings.stream()
                .flatMap(found -> Stream.concat(Stream.of(found.row), Stream.ofNullable(found.counterpart)))
                .toList();
        var cells = new ExampleCells(matching, parts, rows);
        List<ExampleRow> examples = findings.stream()
                .filter(found -> cells.has(found.row) && (found.counterpart == null || cells.has(found.counterpart)))
                .map(found -> example(found, cells))
                .toList();
        return new RowDifferences(
                new Both<>(onlyOld, onlyNew),
                changed,
                columns.stream().mapToObj(matching.plan()::name).toList(),
                examples);
    }

    private void offer(Finding finding) {
        if (latestFirst.size() < matching.request().examples()) {
            latestFirst.add(finding);
        } else if (!latestFirst.isEmpty() && order.compare(finding, latestFirst.element()) < 0) {
            latestFirst.remove();
            latestFirst.add(finding);
        }
    }

    private ExampleRow example(Finding found, ExampleCells cells) {
        ColumnPlan plan = matching.plan();
        List<Value> row = cells.of(found.row);
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        for (int column = 0; column < plan.size(); column++) {
            values.put(plan.name(column), ValueText.of(row.get(column)));
        }
        Role side = parts.get(found.row.part()).side();
        Suspect counterpart = found.counterpart;
        if (counterpart == null) {
            return new ExampleRow(side, position(found.row), values, null, List.of());
        }
        List<ExampleRow.Edit> edits = found.columns.stream()
                .mapToObj(column -> edit(
                        plan.name(column),
                        row.get(column),
                        cells.of(counterpart).get(column)))
                .toList();
        return new ExampleRow(side, position(found.row), values, position(counterpart), edits);
    }

    /** Values that differ can be spelled alike, as are a float and a decimal 0.1. More is then shown. */
    private static ExampleRow.Edit edit(String column, Value older, Value newer) {
        return Objects.equals(ValueText.of(older), ValueText.of(newer))
                ? new ExampleRow.Edit(column, ValueText.exact(older), ValueText.exact(newer))
                : new ExampleRow.Edit(column, ValueText.of(older), ValueText.of(newer));
    }

    private ExampleRow.Position position(Suspect row) {
        Part part = parts.get(row.part());
        return new ExampleRow.Position(part.name(), part.reader().rowUnit(), row.number());
    }
}
