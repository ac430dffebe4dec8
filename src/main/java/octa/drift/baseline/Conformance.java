package octa.drift.baseline;

import java.util.ArrayList;
import java.util.List;
import octa.drift.model.ColumnPairing;
import octa.drift.model.ColumnPairing.Pair;
import octa.drift.model.ColumnPairing.Placed;
import octa.drift.model.ColumnPath;
import octa.format.FileSchema;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.ListOf;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Struct;
import octa.schema.Schema;

/** Gives an inferred column the baseline's type where all of its values fit that type. */
public final class Conformance {
    private final FileSchema.Values values;

    private Conformance(FileSchema.Values values) {
        this.values = values;
    }

    public static Schema of(FileSchema.Inferred file, Schema baseline) {
        if (file.schema().equals(baseline)) {
            return baseline;
        }
        return new Schema(new Conformance(file.values())
                .fields(ColumnPath.ROOT, baseline.columns(), file.schema().columns()));
    }

    private List<Column> fields(ColumnPath parent, List<Column> expected, List<Column> found) {
        List<Column> conformed = new ArrayList<>(found);
        for (Pair pair : ColumnPairing.of(expected, found).pairs()) {
            Placed column = pair.found();
            if (column != null) {
                DataType type = type(parent.then(column.key()), pair.expected().type(), column.type());
                conformed.set(column.position(), new Column(column.key().name(), type));
            }
        }
        return conformed;
    }

    private DataType type(ColumnPath path, DataType expected, DataType found) {
        if (found == Simple.NULL || found.equals(expected)) {
            return expected;
        }
        // Structs and lists are fitted field by field, so that a missing or added field is still reported.
        if (expected instanceof Struct wanted && found instanceof Struct struct) {
            return new Struct(fields(path, wanted.fields(), struct.fields()));
        }
        if (expected instanceof ListOf wanted && found instanceof ListOf list) {
            return new ListOf(wanted.layout(), type(path.then(ColumnPath.ELEMENT), wanted.element(), list.element()));
        }
        return values.allFit(path.names(), expected) ? expected : found;
    }
}
