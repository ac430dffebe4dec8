package octa.report.data;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import octa.data.cell.ValueText;
import octa.data.model.Cause;
import octa.data.model.ColumnChange;
import octa.data.model.Role;
import octa.data.model.RowDifferences;
import octa.data.model.TableVerdict;
import octa.report.Words;
import octa.report.document.Block;
import octa.report.document.Items;
import octa.report.document.ShownValues;
import octa.report.document.State;
import octa.report.document.Text;

/** What a table's section says before its examples: its columns that differ and why, its lone rows, and its types. */
record ColumnBlocks(TableVerdict table, String anchor, int mostOnTerminal) {
    List<Block> blocks() {
        return List.of(
                Block.section(anchor + "columns", "Columns", lines("column", columns(), "Column", "Difference")),
                Block.section(
                        anchor + "lone",
                        "Rows that one side lacks",
                        lines("side", loneRows(), "Side", "Where they lie")),
                Block.section(
                        anchor + "types", "Types that can hold less", lines("type", types(true), "Column", "Type")),
                Block.onPage(() -> Block.section(
                        anchor + "other-types",
                        "Other types that differ",
                        lines("type", types(false), "Column", "Type"))));
    }

    boolean hasDifferences() {
        return !columns().isEmpty() || !types(true).isEmpty();
    }

    private Block lines(String noun, List<List<Text>> lines, String... heads) {
        return Block.table(Items.of(noun, lines, line -> line).onTerminal(mostOnTerminal), heads);
    }

    private List<List<Text>> columns() {
        RowDifferences rows = table.rows();
        var names = new ShownValues(
                table.columnsOnlyIn().list().stream().flatMap(List::stream).toList());
        List<List<Text>> lines = new ArrayList<>();
        rows.changes().forEach(change -> lines.add(List.of(Text.name(change.column()), change(change))));
        for (String name : rows.changes().isEmpty() ? rows.columns() : List.<String>of()) {
            lines.add(List.of(Text.name(name), new Text.Tag(State.DIFFERENT, "values differ")));
        }
        for (Role side : Role.values()) {
            table.columnsOnlyIn().get(side).forEach(name -> lines.add(List.of(names.showWhole(name), onlyIn(side))));
        }
        return lines;
    }

    private static Text change(ColumnChange change) {
        List<String> details = new ArrayList<>();
        if (change.becameNull() > 0) {
            details.add(Words.number(change.becameNull()) + " became null");
        }
        if (change.wasNull() > 0) {
            details.add(Words.number(change.wasNull()) + (change.wasNull() == 1 ? " was null" : " were null"));
        }
        BigDecimal largest = change.largestDifference();
        if (largest != null) {
            details.add("by at most " + (change.largestDifferenceUnit() == null ? amount(largest) : span(largest)));
        }
        Text counts = Text.join(
                new Text.Tag(State.DIFFERENT, Words.count(change.changed(), "row") + " changed"),
                Text.of(details.stream().map(detail -> ", " + detail).collect(Collectors.joining())));
        return change.cause() == null ? counts : Text.join(counts, new Text.Break(), cause(change.cause()));
    }

    private static String amount(BigDecimal number) {
        return ValueText.decimal(number.round(
                        new MathContext(Math.max(4, number.precision() - number.scale() + 2), RoundingMode.UP))
                .stripTrailingZeros());
    }

    private static String span(BigDecimal seconds) {
        for (var unit : List.of(Map.entry(86_400, "day"), Map.entry(3600, "hour"), Map.entry(60, "minute"))) {
            BigDecimal[] whole = seconds.divideAndRemainder(BigDecimal.valueOf(unit.getKey()));
            if (whole[1].signum() == 0) {
                return Words.count(whole[0].longValue(), unit.getValue());
            }
        }
        return amount(seconds) + " s";
    }

    private static Text cause(Cause cause) {
        Text sentence = Text.of(cause.sentence());
        return cause.option() == null
                ? sentence
                : Text.join(sentence, Text.faint("; to accept that: "), Text.name(cause.option()));
    }

    private List<List<Text>> loneRows() {
        return Stream.of(Role.values())
                .flatMap(side ->
                        table.rows().onlyInCause().get(side).stream().map(cause -> List.of(onlyIn(side), cause(cause))))
                .toList();
    }

    private List<List<Text>> types(boolean narrower) {
        return table.columns().types().stream()
                .filter(type -> type.narrower() == narrower)
                .map(type -> List.of(
                        Text.name(type.column()),
                        Text.join(Text.name(type.older()), Text.of(" → "), Text.name(type.newer()))))
                .toList();
    }

    static Text.Tag onlyIn(Role side) {
        return new Text.Tag(side == Role.OLD ? State.MISSING : State.ADDED, "only in " + DataWords.name(side));
    }
}
