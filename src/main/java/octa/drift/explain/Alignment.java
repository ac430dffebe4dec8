package octa.drift.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import octa.drift.column.ColumnPairing.Pair;
import octa.drift.column.ColumnPairing.Placed;
import octa.drift.column.ColumnPath;
import octa.drift.column.ColumnRules;
import octa.drift.column.KnownColumns;
import octa.schema.Column;
import octa.schema.ColumnKey;
import octa.schema.DataType;
import octa.schema.DataType.Struct;
import octa.schema.Schema;
import octa.schema.Types;

/** Gives renamed and aliased columns their expected names, so that schemas can be united by name. */
public final class Alignment {
    private Alignment() {}

    /** The found columns, with the same order and types. Those that match an expected one take its name. */
    public static Schema renamed(Schema expected, Schema found, ColumnRules rules) {
        return expected.equals(found)
                ? found
                : new Schema(renamed(ColumnPath.ROOT, expected.columns(), found.columns(), rules));
    }

    /** Renames each in turn. A column that is not expected keeps the name that the first schema to have it gives it. */
    public static List<KnownColumns> renamed(Schema expected, List<KnownColumns> all, ColumnRules rules) {
        List<KnownColumns> renamed = new ArrayList<>();
        Schema known = expected;
        for (KnownColumns shape : all) {
            Schema schema = renamed(known, shape.schema(), rules);
            renamed.add(shape.with(schema));
            known = new Schema(united(known.columns(), schema.columns()));
        }
        return renamed;
    }

    private static List<Column> renamed(
            ColumnPath parent, List<Column> expected, List<Column> found, ColumnRules rules) {
        List<Column> renamed = new ArrayList<>(found);
        for (Pair pair : rules.pair(parent, expected, found).pairs()) {
            Placed wanted = pair.expected();
            Placed present = pair.found();
            if (present != null) {
                DataType type = renamed(parent.then(wanted.key()), wanted.type(), present.type(), rules);
                renamed.set(
                        present.position(),
                        present.column().withName(wanted.name()).withType(type));
            }
        }
        return renamed;
    }

    private static DataType renamed(ColumnPath path, DataType expected, DataType found, ColumnRules rules) {
        List<Column> fields = Types.fields(expected);
        if (fields != null && found instanceof Struct struct) {
            return new Struct(renamed(path, fields, struct.fields(), rules));
        }
        DataType element = Types.element(expected);
        return element != null && isPlainList(found)
                ? Types.mapChildren(found, own -> renamed(path.then(ColumnPath.ELEMENT), element, own, rules))
                : found;
    }

    /** Every name of both, at every depth. Only the names and ids matter, so the first type stands. */
    private static List<Column> united(List<Column> first, List<Column> second) {
        Map<ColumnKey, Column> united = ColumnKey.index(first);
        ColumnKey.index(second)
                .forEach((key, column) ->
                        united.merge(key, column, (one, other) -> one.withType(united(one.type(), other.type()))));
        return List.copyOf(united.values());
    }

    private static DataType united(DataType first, DataType second) {
        if (first instanceof Struct one && second instanceof Struct other) {
            return new Struct(united(one.fields(), other.fields()));
        }
        DataType element = Types.element(second);
        if (element != null && isPlainList(first)) {
            return Types.mapChildren(first, own -> united(own, element));
        }
        return first == DataType.Simple.NULL ? second : first;
    }

    private static boolean isPlainList(DataType type) {
        return type instanceof DataType.ListOf || type instanceof DataType.FixedSizeList;
    }
}
