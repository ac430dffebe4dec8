package octa.data.pairing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import octa.data.cell.CellKind;
import octa.data.cell.CellValue;
import octa.data.cell.ValueText;
import octa.data.column.PlanColumn;
import octa.data.model.Both;
import octa.data.model.ExampleRow;
import octa.data.part.Part;
import octa.data.part.PartColumn;
import octa.schema.ColumnKey;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import org.jspecify.annotations.Nullable;

/** Turns a kept row back into text. Many threads may use it. */
final class RowReading {
    private final PairedTables tables;
    private final List<PlanColumn> columns;
    private final CellChanges changes;

    /** For each side, the types that each list of a part's columns gives the compared ones. */
    private final Both<Map<List<PartColumn>, List<DataType>>> types =
            Both.each(_ -> Collections.synchronizedMap(new IdentityHashMap<>()));

    RowReading(PairedTables tables) {
        this.tables = tables;
        this.columns = tables.plan().compared();
        this.changes = new CellChanges(tables);
    }

    /** Each compared cell as its file has it, or null for a null. */
    List<@Nullable String> shown(Suspect row) {
        List<DataType> own = types(tables.parts().get(row.part()));
        var cell = new CellValue();
        var texts = new @Nullable String[columns.size()];
        for (int at = row.cellsEnd(); at < row.at() + row.length(); ) {
            at = cell.read(row.bytes(), at);
            int column = (int) cell.word;
            at = cell.read(row.bytes(), at);
            texts[column] = cell.text();
        }
        for (int column = 0, at = row.cells(); column < texts.length; column++) {
            at = cell.read(row.bytes(), at);
            texts[column] = texts[column] == null ? ValueText.of(cell, own.get(column)) : texts[column];
        }
        return Arrays.asList(texts);
    }

    private List<DataType> types(Part part) {
        return types.get(part.side()).computeIfAbsent(part.columns(), own -> {
            Map<ColumnKey, Integer> places = tables.plan().places(part.side(), own);
            return columns.stream()
                    .map(column -> places.containsKey(column.key())
                            ? own.get(places.get(column.key())).type()
                            : Simple.NULL)
                    .toList();
        });
    }

    synchronized ExampleRow example(Suspect row, @Nullable Suspect counterpart) {
        List<@Nullable String> was = shown(row);
        Map<String, @Nullable String> values = LinkedHashMap.newLinkedHashMap(columns.size());
        for (int column = 0; column < columns.size(); column++) {
            values.put(columns.get(column).name(), was.get(column));
        }
        if (counterpart == null) {
            return new ExampleRow(tables.side(row), position(row), values, null, List.of());
        }
        List<@Nullable String> now = shown(counterpart);
        List<ExampleRow.Edit> edits = new ArrayList<>();
        for (int change = 0, count = changes.find(row, counterpart); change < count; change++) {
            int column = changes.column(change);
            String name = columns.get(column).name();
            String older = was.get(column);
            String newer = now.get(column);
            edits.add(
                    older != null && older.equals(newer)
                            ? new ExampleRow.Edit(
                                    name,
                                    spelledOut(older, changes.older(change, row, new CellValue())),
                                    spelledOut(older, changes.newer(change, counterpart, new CellValue())))
                            : new ExampleRow.Edit(name, older, newer));
        }
        return new ExampleRow(tables.side(row), position(row), values, position(counterpart), edits);
    }

    /** Values that differ can be spelled alike, as are a float and a decimal 0.1. What they stand for is then shown too. */
    private static String spelledOut(String text, CellValue cell) {
        if (cell.kind == CellKind.NESTED) {
            List<String> inside = new ArrayList<>();
            var token = new CellValue();
            for (int at = cell.from; at < cell.to; ) {
                at = token.read(cell.bytes, at);
                if (token.kind < CellKind.OPEN && token.kind != CellKind.NESTED) {
                    inside.add(ValueText.exact(token));
                }
            }
            return text + " (holding " + String.join(", ", inside) + ")";
        }
        String exact = ValueText.exact(cell);
        return exact.equals(text) || exact.equals('"' + text + '"') ? exact : text + " (read as " + exact + ")";
    }

    ExampleRow.Position position(Suspect row) {
        Part part = tables.parts().get(row.part());
        return new ExampleRow.Position(part.name(), part.rowUnit(), row.number());
    }
}
