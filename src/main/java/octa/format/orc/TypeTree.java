package octa.format.orc;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import octa.format.FormatException;
import octa.format.support.Cursor;
import octa.format.support.Limits;
import octa.format.support.Refusals;
import octa.format.support.Slice;
import octa.format.support.StoredTypes;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Unit;
import octa.schema.Schema;

/** Builds the columns from the footer's flat list of types, of which the first is the root. */
final class TypeTree {
    private static final int FOOTER_TYPES = 4;
    private static final int STRUCT = 12;

    /** Hive 0.11 had decimals with no declared precision. */
    private static final DataType UNBOUNDED_DECIMAL = StoredTypes.decimal(38, 6);

    private final List<Slice> messages;
    private final BitSet used = new BitSet();
    private final Limits limits = new Limits();

    /** Counts what the messages list, which comes before what is built from it. */
    private final Limits listed = new Limits();

    private TypeTree(List<Slice> messages) {
        this.messages = messages;
    }

    /** The part of a footer from its first type to its last, which the files of one table have in common. */
    static Slice typesIn(Slice footer) throws FormatException {
        var in = new Cursor(footer, "footer");
        var fields = new Protobuf(in);
        Slice types = null;
        int start = in.mark();
        while (fields.next()) {
            fields.skip();
            if (fields.id() == FOOTER_TYPES) {
                types = in.since(start);
            } else if (types == null) {
                start = in.mark();
            }
        }
        if (types == null) {
            throw Refusals.corrupt("the footer lacks its schema");
        }
        return types;
    }

    static Schema schema(Slice types) throws FormatException {
        var messages = new ArrayList<Slice>();
        var fields = new Protobuf(new Cursor(types, "footer"));
        while (fields.next()) {
            if (fields.id() != FOOTER_TYPES) {
                fields.skip();
            } else if (messages.size() < Limits.MAX_TYPES) {
                messages.add(fields.bytes());
            } else {
                throw Limits.tooManyColumns();
            }
        }
        var tree = new TypeTree(messages);
        OrcType root = tree.take(0);
        if (root.kind() != STRUCT) {
            throw Refusals.unsupported("its rows are bare values, and not a struct of columns");
        }
        return new Schema(tree.fields(root, 0));
    }

    private OrcType take(long index) throws FormatException {
        if (index < 0 || index >= messages.size() || used.get((int) index)) {
            throw Refusals.corrupt("the schema's types do not form a tree");
        }
        used.set((int) index);
        return OrcType.of(messages.get((int) index), listed);
    }

    private DataType type(long index, int depth) throws FormatException {
        limits.enter(depth);
        OrcType type = take(index);
        int inner = depth + 1;
        return switch (type.kind()) {
            case 0 -> Simple.BOOLEAN;
            case 1 -> Simple.INT8;
            case 2 -> Simple.INT16;
            case 3 -> Simple.INT32;
            case 4 -> Simple.INT64;
            case 5 -> Simple.FLOAT32;
            case 6 -> Simple.FLOAT64;
            case 7, 16, 17 -> Simple.UTF8; // string, varchar, char
            case 8, 19, 20 -> Simple.BINARY; // binary, geometry, geography
            case 9 -> new DataType.Timestamp(Unit.NANOSECOND, null);
            case 10 -> new DataType.ListOf(type(subtype(type, 0, 1), inner));
            case 11 -> new DataType.MapOf(type(subtype(type, 0, 2), inner), type(subtype(type, 1, 2), inner));
            case STRUCT -> new DataType.Struct(fields(type, inner));
            case 13 -> new DataType.Union(false, members(type, inner));
            case 14 -> type.precision() == 0 ? UNBOUNDED_DECIMAL : StoredTypes.decimal(type.precision(), type.scale());
            case 15 -> Simple.DATE32;
            case 18 -> new DataType.Timestamp(Unit.NANOSECOND, "UTC");
            default -> throw Refusals.unsupported("ORC's type number " + type.kind());
        };
    }

    private List<Column> fields(OrcType struct, int depth) throws FormatException {
        var fields = new ArrayList<Column>();
        for (int i = 0; i < struct.subtypes().size(); i++) {
            DataType type = type(subtype(struct, i, struct.fieldNames().size()), depth);
            fields.add(limits.column(struct.fieldNames().get(i), type));
        }
        return fields;
    }

    private List<Column> members(OrcType union, int depth) throws FormatException {
        var members = new ArrayList<Column>();
        for (long index : union.subtypes()) {
            members.add(limits.column("_union_" + members.size(), type(index, depth)));
        }
        return members;
    }

    private static long subtype(OrcType type, int position, int count) throws FormatException {
        if (type.subtypes().size() != count) {
            throw Refusals.corrupt("the schema has a type with the wrong number of parts");
        }
        return type.subtypes().get(position);
    }
}
