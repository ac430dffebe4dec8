package octa.format.orc;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import octa.format.FormatException;
import octa.format.support.Limits;
import octa.format.support.Refusals;
import octa.format.support.StoredTypes;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Unit;
import octa.schema.Schema;
import org.apache.orc.OrcProto;

/** Builds the columns from the footer's flat list of types, of which the first is the root. */
final class TypeTree {
    /** Hive 0.11 had decimals with no declared precision. */
    private static final DataType UNBOUNDED_DECIMAL = StoredTypes.decimal(38, 6);

    private final List<OrcProto.Type> types;
    private final BitSet used = new BitSet();
    private final Limits limits = new Limits();

    private TypeTree(List<OrcProto.Type> types) {
        this.types = types;
    }

    static Schema schema(List<OrcProto.Type> types) throws FormatException {
        var tree = new TypeTree(types);
        OrcProto.Type root = tree.take(0);
        if (root.getKind() != OrcProto.Type.Kind.STRUCT) {
            throw Refusals.unsupported("its rows are bare values, and not a struct of columns");
        }
        return new Schema(tree.fields(root, 0));
    }

    private OrcProto.Type take(int index) throws FormatException {
        if (index < 0 || index >= types.size() || used.get(index)) {
            throw Refusals.corrupt("the schema's types do not form a tree");
        }
        used.set(index);
        OrcProto.Type type = types.get(index);
        // The library would take an unknown kind for the first one, a boolean.
        if (type.getUnknownFields().hasField(OrcProto.Type.KIND_FIELD_NUMBER)) {
            throw Refusals.unsupported("a type that ORC 2 does not have");
        }
        return type;
    }

    private DataType type(int index, int depth) throws FormatException {
        limits.enter(depth);
        OrcProto.Type type = take(index);
        int inner = depth + 1;
        return switch (type.getKind()) {
            case BOOLEAN -> Simple.BOOLEAN;
            case BYTE -> Simple.INT8;
            case SHORT -> Simple.INT16;
            case INT -> Simple.INT32;
            case LONG -> Simple.INT64;
            case FLOAT -> Simple.FLOAT32;
            case DOUBLE -> Simple.FLOAT64;
            case STRING, VARCHAR, CHAR -> Simple.UTF8;
            case BINARY, GEOMETRY, GEOGRAPHY -> Simple.BINARY;
            case DATE -> Simple.DATE32;
            case TIMESTAMP -> new DataType.Timestamp(Unit.NANOSECOND, null);
            case TIMESTAMP_INSTANT -> new DataType.Timestamp(Unit.NANOSECOND, "UTC");
            case DECIMAL ->
                type.getPrecision() == 0
                        ? UNBOUNDED_DECIMAL
                        : StoredTypes.decimal(type.getPrecision(), type.getScale());
            case LIST -> new DataType.ListOf(type(subtype(type, 0, 1), inner));
            case MAP -> new DataType.MapOf(type(subtype(type, 0, 2), inner), type(subtype(type, 1, 2), inner));
            case STRUCT -> new DataType.Struct(fields(type, inner));
            case UNION -> new DataType.Union(false, members(type, inner));
        };
    }

    private List<Column> fields(OrcProto.Type struct, int depth) throws FormatException {
        var fields = new ArrayList<Column>();
        for (int i = 0; i < struct.getSubtypesCount(); i++) {
            int index = subtype(struct, i, struct.getFieldNamesCount());
            DataType type = type(index, depth);
            fields.add(limits.column(limits.name(struct.getFieldNames(i)), type, icebergId(types.get(index))));
        }
        return fields;
    }

    private List<Column> members(OrcProto.Type union, int depth) throws FormatException {
        var members = new ArrayList<Column>();
        for (int index : union.getSubtypesList()) {
            members.add(limits.column("_union_" + members.size(), type(index, depth)));
        }
        return members;
    }

    static int icebergId(OrcProto.Type type) {
        for (OrcProto.StringPair attribute : type.getAttributesList()) {
            if (attribute.getKey().equals("iceberg.id") && attribute.getValue().matches("\\d{1,10}")) {
                return Objects.requireNonNullElse(Ints.tryParse(attribute.getValue()), Column.NO_ID);
            }
        }
        return Column.NO_ID;
    }

    private static int subtype(OrcProto.Type type, int position, int count) throws FormatException {
        if (type.getSubtypesCount() != count) {
            throw Refusals.corrupt("the schema has a type with the wrong number of parts");
        }
        return type.getSubtypes(position);
    }
}
