package octa.report.duckdb;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import octa.drift.model.TextFormat;
import octa.drift.model.TextFormat.Aspect;
import octa.drift.model.TextFormat.Trait;
import octa.format.FileSchema;
import octa.format.Loading;
import octa.format.Notation;
import octa.format.Notation.DateFormat;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.Schema;
import octa.schema.Types;
import org.jspecify.annotations.Nullable;

/** The expressions that make the table's columns from the cells that {@link FileRead} gives. */
final class Projection {
    private final Schema target;
    private final TextFormat format;

    /** {@code format} settles the order of day and month for a file that does not show it. */
    Projection(Schema target, TextFormat format) {
        this.target = target;
        this.format = format;
    }

    /** One for each of the table's columns; empty where the file lacks it. {@code named} has the table's names. */
    List<String> of(FileSchema file, Schema named) {
        List<Integer> positions = NestedCasts.positions(named.columns(), target.columns());
        List<String> values = new ArrayList<>();
        for (int i = 0; i < positions.size(); i++) {
            int at = positions.get(i);
            values.add(
                    at < 0
                            ? ""
                            : value(
                                    file,
                                    at,
                                    named.columns().get(at).type(),
                                    target.columns().get(i)));
        }
        return values;
    }

    private String value(FileSchema file, int position, DataType named, Column column) {
        Column own = file.schema().columns().get(position);
        String cell = FileRead.cell(position);
        DataType type = column.type();
        if (!(file instanceof FileSchema.Inferred text)) {
            return NestedCasts.ofStored(cell, own.type(), named, type);
        }
        Notation notation = text.values().notation(own.name());
        DateFormat dates = dateFormat(notation.dates(), column.name());
        String value = switch (text.loading()) {
            case Loading.Json _ ->
                dates == null || Types.fields(type) != null || Types.element(type) != null
                        ? NestedCasts.ofJson(cell, own.type(), named, type)
                        : TextCasts.of("(" + cell + " ->> '$')", notation, dates, type);
            case Loading.Sheet _ -> TextCasts.ofSheet(cleaned(cell, true, List.of()), notation, dates, type);
            case Loading.Delimited dialect -> {
                boolean trim = !Sql.type(type).equals(Sql.TEXT)
                        || "yes".equals(text.spelling().get("spaces around cells"));
                yield TextCasts.of(cleaned(cell, trim, dialect.nullValues()), notation, dates, type);
            }
        };
        boolean guessed = notation.dates().size() > 1
                && usualOrder(column.name()) == null
                && !Sql.type(type).equals(Sql.TEXT);
        return guessed ? "/* no file shows whether the day or the month comes first */ " + value : value;
    }

    private static String cleaned(String cell, boolean trim, List<String> nullValues) {
        String value = trim ? "nullif(trim(" + cell + "), '')" : cell;
        for (String none : nullValues) {
            value = "nullif(" + value + ", " + Sql.text(none) + ")";
        }
        return value;
    }

    private @Nullable DateFormat dateFormat(Set<DateFormat> possible, String column) {
        DateFormat usual = usualOrder(column);
        return usual != null && possible.contains(usual)
                ? usual
                : possible.stream().sorted().findFirst().orElse(null);
    }

    private @Nullable DateFormat usualOrder(String column) {
        return format.ways().getOrDefault(new Trait(Aspect.DATE_FORMAT, column), List.of()).stream()
                .flatMap(way -> Stream.of(DateFormat.DAY_FIRST, DateFormat.MONTH_FIRST)
                        .filter(order -> order.toString().equals(way)))
                .findFirst()
                .orElse(null);
    }
}
