package octa.drift.group;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import octa.drift.column.ColumnPairing;
import octa.schema.Column;
import octa.schema.ColumnKey;
import octa.schema.DataType;
import octa.schema.DataType.Struct;
import octa.schema.DataType.Union;
import octa.schema.Schema;
import octa.schema.Types;

/** For {@code ignore_case}: respells each column and field as the first file that has it does. */
public final class NameSpellings {
    private final String spelling;
    private final Map<ColumnKey, NameSpellings> inside = new HashMap<>();

    public NameSpellings() {
        this("");
    }

    private NameSpellings(String spelling) {
        this.spelling = spelling;
    }

    public Schema respell(Schema schema) {
        return new Schema(respell(schema.columns()));
    }

    private List<Column> respell(List<Column> columns) {
        List<Column> respelled = new ArrayList<>(columns.size());
        ColumnKey.index(columns, ColumnPairing::fold).forEach((key, column) -> {
            NameSpellings first = inside.computeIfAbsent(key, _ -> new NameSpellings(column.name()));
            respelled.add(new Column(first.spelling, first.respell(column.type()), column.fieldId()));
        });
        return respelled;
    }

    private DataType respell(DataType type) {
        return switch (type) {
            case Struct struct -> new Struct(respell(struct.fields()));
            case Union union -> new Union(union.dense(), respell(union.members()));
            default -> Types.mapChildren(type, this::respell);
        };
    }
}
