package octa.table.iceberg;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import octa.format.FormatException;
import octa.format.Value;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Timestamp;
import octa.schema.DataType.Unit;
import octa.table.log.TableColumn;
import octa.table.log.TableLayout;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.UUIDUtil;
import org.jspecify.annotations.Nullable;

/** An Iceberg table's columns and values in octa's terms. */
final class IcebergColumns {
    private static final int UUID_BYTES = 16;

    private final TableMetadata metadata;
    private final Schema chosen;

    /** Gives ids to the columns of files that were added to the table without being rewritten. */
    private final @Nullable NameMapping names;

    IcebergColumns(TableMetadata metadata, Schema chosen) {
        this.chosen = chosen;
        this.metadata = metadata;
        String mapping = metadata.properties().get(TableProperties.DEFAULT_NAME_MAPPING);
        this.names = mapping == null ? null : NameMappingParser.fromJson(mapping);
    }

    TableLayout layout() throws FormatException {
        return new TableLayout(fields(chosen.columns()), true, names != null, this::widens, false);
    }

    private boolean widens(DataType stored, DataType declared) {
        return switch (declared) {
            case Timestamp time -> stored == Simple.DATE32 && time.zone() == null && metadata.formatVersion() >= 3;
            // ORC has no type of its own for these two.
            case DataType.Time _ -> stored == Simple.INT64;
            case DataType.FixedSizeBinary _ -> stored == Simple.BINARY;
            default -> false;
        };
    }

    /** The column that holds just this field, which the table may since have dropped. */
    TableColumn select(int fieldId) throws FormatException {
        List<Schema> newestFirst = new ArrayList<>(metadata.schemas().reversed());
        newestFirst.addFirst(chosen);
        for (Schema schema : newestFirst) {
            if (schema.findField(fieldId) != null) {
                return fields(TypeUtil.select(schema, Set.of(fieldId)).columns())
                        .getFirst();
            }
        }
        throw new FormatException(
                FormatException.Code.UNSUPPORTED, "a delete names the field " + fieldId + ", which no schema has");
    }

    /** A partition value or a default, from the library's form. It may date from before the column was widened. */
    static Value value(@Nullable Object value, Type column) {
        return switch (value) {
            case null -> Value.NULL;
            case Boolean truth -> new Value.Bool(truth);
            case BigDecimal decimal -> new Value.Decimal(decimal);
            case CharSequence text -> new Value.Text(text.toString());
            case UUID id -> new Value.Bytes(UUIDUtil.convert(id));
            case ByteBuffer bytes -> new Value.Bytes(ByteBuffers.toByteArray(bytes));
            case byte[] bytes -> new Value.Bytes(bytes);
            case Number number ->
                switch (column.typeId()) {
                    case FLOAT -> new Value.Real(number.doubleValue(), 32);
                    case DOUBLE -> new Value.Real(number.doubleValue(), 64);
                    case DATE -> new Value.Date(number.longValue());
                    case TIME -> Value.time(number.longValue(), Unit.MICROSECOND);
                    case TIMESTAMP -> Value.Timestamp.of(number.longValue(), Unit.MICROSECOND);
                    case TIMESTAMP_NANO -> Value.Timestamp.of(number.longValue(), Unit.NANOSECOND);
                    default -> new Value.Int(number.longValue());
                };
            default -> throw new IllegalArgumentException("octa does not read a constant of the type " + column);
        };
    }

    private List<TableColumn> fields(List<NestedField> fields) throws FormatException {
        List<TableColumn> columns = new ArrayList<>();
        for (NestedField field : fields) {
            List<TableColumn> children = field.type().isNestedType()
                    ? fields(field.type().asNestedType().fields())
                    : List.of();
            boolean mayBeAbsent = field.isOptional() || field.initialDefault() != null;
            columns.add(new TableColumn(
                    new Column(field.name(), type(field.type(), children), field.fieldId()),
                    storedNames(field),
                    mayBeAbsent ? value(field.initialDefault(), field.type()) : null,
                    children));
        }
        return columns;
    }

    private List<String> storedNames(NestedField field) {
        if (names == null) {
            return List.of(field.name());
        }
        MappedField mapped = names.find(field.fieldId());
        return mapped == null ? List.of() : List.copyOf(mapped.names());
    }

    private static DataType type(Type type, List<TableColumn> children) throws FormatException {
        return switch (type) {
            case Types.StructType _ -> new DataType.Struct(TableColumn.columns(children));
            case Types.ListType _ -> new DataType.ListOf(children.getFirst().type());
            case Types.MapType _ ->
                new DataType.MapOf(
                        children.getFirst().type(), children.getLast().type());
            case Types.BooleanType _ -> Simple.BOOLEAN;
            case Types.IntegerType _ -> Simple.INT32;
            case Types.LongType _ -> Simple.INT64;
            case Types.FloatType _ -> Simple.FLOAT32;
            case Types.DoubleType _ -> Simple.FLOAT64;
            case Types.DecimalType decimal -> new DataType.Decimal(128, decimal.precision(), decimal.scale());
            case Types.DateType _ -> Simple.DATE32;
            case Types.TimeType _ -> new DataType.Time(Unit.MICROSECOND);
            case Types.TimestampType time -> new Timestamp(Unit.MICROSECOND, time.shouldAdjustToUTC() ? "UTC" : null);
            case Types.TimestampNanoType time ->
                new Timestamp(Unit.NANOSECOND, time.shouldAdjustToUTC() ? "UTC" : null);
            case Types.StringType _ -> Simple.UTF8;
            case Types.UUIDType _ -> new DataType.FixedSizeBinary(UUID_BYTES);
            case Types.FixedType fixed -> new DataType.FixedSizeBinary(fixed.length());
            case Types.BinaryType _, Types.GeometryType _, Types.GeographyType _ -> Simple.BINARY;
            case Types.VariantType _ -> TableColumn.VARIANT;
            case Types.UnknownType _ -> Simple.NULL;
            default ->
                throw new FormatException(
                        FormatException.Code.UNSUPPORTED, "octa does not read the Iceberg type " + type);
        };
    }
}
