package octa.format.avro;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import octa.format.FileSchema;
import octa.format.FormatException;
import octa.format.support.Limits;
import octa.format.support.Refusals;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import org.apache.avro.Schema;

/** Maps Avro's types to columns. A named type is built again wherever it is used, so that every use is counted. */
final class AvroTypes {
    /** The column of a file whose rows are not records. */
    private static final String BARE_VALUE = "value";

    private static final DataType ENUM = new DataType.Dictionary(Simple.INT32, Simple.UTF8);

    private static final DataType UUID = new DataType.FixedSizeBinary(16);

    private final Limits limits = new Limits();
    private final Set<Schema> open = Collections.newSetFromMap(new IdentityHashMap<>());

    private final boolean forRows;

    private AvroTypes(boolean forRows) {
        this.forRows = forRows;
    }

    /** In rows, a UUID has the type that it has in Parquet, although Avro stores its text. */
    static FileSchema.Stored of(Schema root, boolean forRows) throws FormatException {
        // The record of a row is not a level of nesting.
        List<Column> columns = new AvroTypes(forRows).type(root, -1) instanceof DataType.Struct row
                ? row.fields()
                : List.of(new Column(BARE_VALUE, new AvroTypes(forRows).type(root, 0)));
        Map<String, Set<String>> symbols = new LinkedHashMap<>();
        if (!forRows) {
            addSymbols(
                    root,
                    withoutNull(root).getType() == Schema.Type.RECORD ? "" : BARE_VALUE,
                    symbols,
                    new IdentityHashMap<>());
        }
        return new FileSchema.Stored(new octa.schema.Schema(columns), null, symbols);
    }

    /** Every use of one enum shares one set, which is sorted since their order means nothing. */
    private static void addSymbols(
            Schema declared,
            String path,
            Map<String, Set<String>> symbols,
            IdentityHashMap<Schema, Set<String>> shared) {
        Schema schema = withoutNull(declared);
        String prefix = path.isEmpty() ? "" : path + ".";
        switch (schema.getType()) {
            case ENUM -> symbols.put(path, shared.computeIfAbsent(schema, _ -> new TreeSet<>(schema.getEnumSymbols())));
            case RECORD ->
                schema.getFields().forEach(field -> addSymbols(field.schema(), prefix + field.name(), symbols, shared));
            case UNION ->
                schema.getTypes().forEach(branch -> addSymbols(branch, prefix + branch.getName(), symbols, shared));
            case ARRAY -> addSymbols(schema.getElementType(), path + "[]", symbols, shared);
            case MAP -> addSymbols(schema.getValueType(), path + "[]", symbols, shared);
            default -> {}
        }
    }

    /** The other branch of a union with null; for any other type, the type itself. */
    static Schema withoutNull(Schema schema) {
        if (!schema.isUnion() || schema.getTypes().size() != 2 || !schema.isNullable()) {
            return schema;
        }
        return schema.getTypes().get(schema.getTypes().getFirst().getType() == Schema.Type.NULL ? 1 : 0);
    }

    /** For a type that has no other inside it. */
    static DataType scalar(Schema schema) {
        DataType underlying = switch (schema.getType()) {
            case BOOLEAN -> Simple.BOOLEAN;
            case INT -> Simple.INT32;
            case LONG -> Simple.INT64;
            case FLOAT -> Simple.FLOAT32;
            case DOUBLE -> Simple.FLOAT64;
            case BYTES -> Simple.BINARY;
            case STRING -> Simple.UTF8;
            case ENUM -> ENUM;
            case FIXED -> new DataType.FixedSizeBinary(schema.getFixedSize());
            default -> Simple.NULL;
        };
        return LogicalTypes.apply(schema, underlying);
    }

    private DataType type(Schema declared, int depth) throws FormatException {
        limits.enter(depth);
        Schema schema = withoutNull(declared);
        return switch (schema.getType()) {
            case RECORD -> record(schema, depth + 1);
            case ARRAY -> new DataType.ListOf(type(schema.getElementType(), depth + 1));
            case MAP -> new DataType.MapOf(Simple.UTF8, type(schema.getValueType(), depth + 1));
            case UNION -> union(schema, depth + 1);
            default -> forRows && LogicalTypes.isUuidText(schema) ? UUID : scalar(schema);
        };
    }

    private DataType record(Schema record, int depth) throws FormatException {
        if (!open.add(record)) {
            throw Refusals.unsupported(
                    "the record " + Refusals.quoted(record.getName()) + " contains itself, so it has no fixed columns");
        }
        var columns = new ArrayList<Column>();
        for (Schema.Field field : record.getFields()) {
            int id = field.getObjectProp("field-id") instanceof Integer iceberg ? iceberg : Column.NO_ID;
            columns.add(limits.column(limits.name(field.name()), type(field.schema(), depth), id));
        }
        open.remove(record);
        return new DataType.Struct(columns);
    }

    /** Each branch is named as in Avro's JSON encoding, but without its namespace. */
    private DataType union(Schema union, int depth) throws FormatException {
        var members = new ArrayList<Column>();
        for (Schema branch : union.getTypes()) {
            members.add(limits.column(limits.name(branch.getName()), type(branch, depth)));
        }
        return new DataType.Union(true, members);
    }
}
