package octa.drift.baseline;

import java.util.ArrayList;
import java.util.List;
import octa.drift.column.ColumnPairing.Pair;
import octa.drift.column.ColumnPairing.Placed;
import octa.drift.column.ColumnPath;
import octa.drift.column.ColumnRules;
import octa.drift.model.Baseline;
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

    private final ColumnRules rules;

    private Conformance(FileSchema.Values values, ColumnRules rules) {
        this.rules = rules;
        this.values = values;
    }

    public static Schema of(FileSchema.Inferred file, Baseline baseline) {
        if (file.schema().equals(baseline.schema())) {
            return file.schema();
        }
        return new Schema(new Conformance(file.values(), baseline.rules())
                .fields(
                        ColumnPath.ROOT,
                        ColumnPath.ROOT,
                        baseline.schema().columns(),
                        file.schema().columns()));
    }

    /** {@code parent} is spelled as the baseline has it, and {@code ownParent} as the file does. */
    private List<Column> fields(ColumnPath parent, ColumnPath ownParent, List<Column> expected, List<Column> found) {
        List<Column> conformed = new ArrayList<>(found);
        for (Pair pair : rules.pair(parent, expected, found).pairs()) {
            Placed column = pair.found();
            if (column != null) {
                DataType type = type(
                        parent.then(pair.expected().key()),
                        ownParent.then(column.key()),
                        pair.expected().type(),
                        column.type());
                conformed.set(column.position(), new Column(column.key().name(), type));
            }
        }
        return conformed;
    }

    private DataType type(ColumnPath path, ColumnPath own, DataType expected, DataType found) {
        if (found == Simple.NULL || found.equals(expected)) {
            return expected;
        }
        // Structs and lists are fitted field by field, so that a missing or added field is still reported.
        if (expected instanceof Struct wanted && found instanceof Struct struct) {
            return new Struct(fields(path, own, wanted.fields(), struct.fields()));
        }
        if (expected instanceof ListOf wanted && found instanceof ListOf list) {
            return new ListOf(
                    wanted.layout(),
                    type(
                            path.then(ColumnPath.ELEMENT),
                            own.then(ColumnPath.ELEMENT),
                            wanted.element(),
                            list.element()));
        }
        return values.allFit(own.names(), expected) ? expected : found;
    }
}
