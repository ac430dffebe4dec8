package octa.format.layout;

import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import octa.format.FileSchema;
import octa.format.RowConsumer;
import octa.format.TextSettings;
import octa.format.Value;
import octa.format.infer.CellMeaning;
import octa.format.text.Cells;
import octa.format.text.MemoryBudget;
import octa.format.text.WordSet;

/**
 * Turns the rows of a delimited file or a sheet into values.
 *
 * @param schema what {@link TextTable} found in the same rows
 * @param firstCell the place in a row of the first column, from 0
 */
public record TableValues(TableKind kind, TextSettings settings, FileSchema.Inferred schema, int firstCell) {
    public void read(Cells.Source source, MemoryBudget budget, RowConsumer consumer) throws IOException {
        Omission.Listener omissions =
                (row, why) -> consumer.leftOut(kind.unit() + " " + row.line(), why.option, content(row));
        var rows = new BodyRows(source, kind, settings, true, budget, omissions);
        WordSet nulls = WordSet.exactly(settings.nullValues());
        List<CellMeaning> meanings = schema.schema().columns().stream()
                .map(column -> new CellMeaning(column.type(), schema.values().notation(column.name())))
                .toList();
        var values = new Value[meanings.size()];
        for (Cells row = rows.next(); row != null; row = rows.next()) {
            for (int column = 0; column < values.length; column++) {
                int cell = firstCell + column;
                String text = row.wholeText(cell);
                values[column] = text.isEmpty() || nulls.contains(row.bytes(), row.from(cell), row.to(cell))
                        ? Value.NULL
                        : new Value.Written(text, meanings.get(column).of(row, cell));
            }
            consumer.row(row.line(), values);
        }
    }

    /** Each cell has its length before it, so that no two rows give the same text. */
    public static String content(Cells row) {
        return IntStream.range(0, row.extent())
                .mapToObj(row::wholeText)
                .map(text -> text.length() + ":" + text)
                .collect(Collectors.joining());
    }
}
