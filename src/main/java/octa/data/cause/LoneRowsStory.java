package octa.data.cause;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import octa.data.cell.CellKind;
import octa.data.cell.CellValue;
import octa.data.cell.ValueText;
import octa.data.column.ColumnFacts;
import octa.data.model.Cause;
import octa.schema.DataType.Simple;
import org.jspecify.annotations.Nullable;

/**
 * Says where the rows that only one side has lie, if they have something in common that the others lack.
 *
 * @param copies how many of them repeat a row that both sides have
 * @param wholeFile the file of which they are all the rows; null if there is none
 */
public record LoneRowsStory(
        long rows, long copies, List<Clue> clues, @Nullable String wholeFile) {
    /** With fewer rows than this for each value, a few values may be chance. */
    private static final int ROWS_FOR_A_VALUE = 5;

    /**
     * One column.
     *
     * @param partitions how many values it has as a partition column; 0 if it is none
     * @param other what the other side's values showed; null if some of its rows were not decoded
     */
    public record Clue(
            String column,
            boolean isKey,
            Spread spread,
            long partitions,
            @Nullable ColumnFacts other) {}

    public Optional<Cause> tell() {
        if (rows == 0) {
            return Optional.empty();
        }
        if (copies == rows) {
            return Optional.of(cause(
                    "duplicate", (rows == 1 ? "it" : "each") + " is a second copy of a row that both have", null));
        }
        return partition()
                .or(() -> clues.stream().flatMap(clue -> range(clue).stream()).findFirst())
                .or(() -> clues.stream().flatMap(clue -> day(clue).stream()).findFirst())
                .or(() -> Optional.ofNullable(wholeFile)
                        .map(file -> cause("file", all("is", "are") + " in " + file + ", and it has no others", null)));
    }

    private Optional<Cause> partition() {
        List<Clue> narrow = clues.stream()
                .filter(clue -> {
                    int values = clue.spread.few().size();
                    return values > 0
                            && values < clue.partitions
                            && (values == 1 || rows >= (long) ROWS_FOR_A_VALUE * values);
                })
                .toList();
        if (narrow.isEmpty()) {
            return Optional.empty();
        }
        String where = narrow.stream()
                .map(clue -> clue.spread.few().stream()
                        .map(value -> clue.column + "=" + value)
                        .collect(Collectors.joining(" or ")))
                .collect(Collectors.joining(" and "));
        return Optional.of(cause(
                "partition",
                all("is", "are") + " in " + where,
                narrow.size() == 1 ? without(narrow.getFirst()) : null));
    }

    private Optional<Cause> range(Clue clue) {
        int kind = clue.spread.orderedKind();
        ColumnFacts other = clue.other;
        boolean comparable =
                other != null && (other.cellKinds & ~(1 << CellKind.NULL)) == 1 << kind && other.min < other.max;
        if (other == null || !comparable || (!clue.isKey && rows < ROWS_FOR_A_VALUE)) {
            return Optional.empty();
        }
        boolean above = clue.spread.min() > other.max;
        if (!above && clue.spread.max() >= other.min) {
            return Optional.empty();
        }
        var bound = new CellValue();
        bound.kind = kind;
        bound.word = above ? other.max : other.min;
        String text = Objects.requireNonNull(ValueText.of(bound, Simple.DATE32));
        String beyond = kind == CellKind.INTEGER
                ? (above ? " above " : " below ") + Subject.number(bound.word)
                : (above ? " after " : " before ") + text;
        // A timestamp's fraction is not known here, and a condition would drop the rows that have a null.
        boolean exact = other.cellKinds == 1 << kind && (kind == CellKind.INTEGER || !text.contains("T"));
        String option = exact ? Subject.option("--where", clue.column + (above ? " <= " : " >= ") + text) : null;
        return Optional.of(cause("range", all("has", "have") + " " + clue.column + beyond, option));
    }

    /** A day that was lost where neither side has partitions. */
    private Optional<Cause> day(Clue clue) {
        List<String> values = clue.spread.few();
        boolean oneOfMany = clue.other != null && clue.other.hasValues() && clue.other.min < clue.other.max;
        return clue.spread.orderedKind() == CellKind.TIMESTAMP
                        && values.size() == 1
                        && oneOfMany
                        && rows >= ROWS_FOR_A_VALUE
                ? Optional.of(cause(
                        "partition", all("has", "have") + " " + clue.column + "=" + values.getFirst(), without(clue)))
                : Optional.empty();
    }

    private static @Nullable String without(Clue clue) {
        List<String> values = clue.spread.few();
        return values.size() > 1 || values.getFirst().equals("null")
                ? null
                : Subject.option("--where", clue.column + " != " + values.getFirst());
    }

    private String all(String one, String many) {
        return rows == 1 ? "it " + one : (rows == 2 ? "both " : "all " + Subject.number(rows) + " ") + many;
    }

    private Cause cause(String kind, String sentence, @Nullable String option) {
        return new Cause(kind, rows, sentence, option);
    }
}
