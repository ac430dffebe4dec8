package octa.table.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.delta.kernel.Snapshot;
import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.internal.util.ColumnMapping.ColumnMappingMode;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.BinaryType;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.ByteType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.FloatType;
import io.delta.kernel.types.GeographyType;
import io.delta.kernel.types.GeometryType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.ShortType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampNTZType;
import io.delta.kernel.types.TimestampType;
import io.delta.kernel.types.VariantType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import octa.format.FormatException;
import octa.format.Value;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Decimal;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Timestamp;
import octa.schema.DataType.Unit;
import octa.table.log.TableColumn;
import octa.table.log.TableLayout;
import org.jspecify.annotations.Nullable;

/** A Delta table's columns and partition values in octa's terms. */
final class DeltaColumns {
    private final ColumnMappingMode mode;
    private final List<TableColumn> columns = new ArrayList<>();

    /** By physical name, which the log's partition values use. */
    private final Map<String, Column> partitionColumns = new LinkedHashMap<>();

    DeltaColumns(Snapshot snapshot) throws FormatException {
        mode = ColumnMapping.getColumnMappingMode(snapshot.getTableProperties());
        List<String> partitionNames = snapshot.getPartitionColumnNames();
        for (StructField field : snapshot.getSchema().fields()) {
            TableColumn column = field(field);
            if (partitionNames.stream().anyMatch(field.getName()::equalsIgnoreCase)) {
                partitionColumns.put(column.storedNames().getFirst(), column.column());
                // The log's value counts even where a file stores the column, so nothing may match it.
                column = new TableColumn(new Column(field.getName(), column.type()), List.of(), null, List.of());
            }
            columns.add(column);
        }
    }

    TableLayout layout() {
        return new TableLayout(
                columns, mode == ColumnMappingMode.ID, mode != ColumnMappingMode.NONE, DeltaColumns::widens, true);
    }

    Map<String, Value> partition(Map<String, String> logged) {
        Map<String, @Nullable String> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        anyCase.putAll(logged);
        Map<String, Value> values = new LinkedHashMap<>();
        partitionColumns.forEach((name, column) -> values.put(column.name(), parse(anyCase.get(name), column.type())));
        return values;
    }

    private TableColumn field(StructField field) throws FormatException {
        boolean mapped = mode != ColumnMappingMode.NONE;
        TableColumn typed = typed(field.getDataType());
        return new TableColumn(
                new Column(field.getName(), typed.type(), mapped ? ColumnMapping.getColumnId(field) : Column.NO_ID),
                List.of(mapped ? ColumnMapping.getPhysicalName(field) : field.getName()),
                field.isNullable() ? Value.NULL : null,
                typed.children());
    }

    private TableColumn typed(io.delta.kernel.types.DataType type) throws FormatException {
        List<TableColumn> children = new ArrayList<>();
        DataType converted = switch (type) {
            case StructType struct -> {
                for (StructField field : struct.fields()) {
                    children.add(field(field));
                }
                yield new DataType.Struct(TableColumn.columns(children));
            }
            case ArrayType array -> {
                children.add(typed(array.getElementType()));
                yield new DataType.ListOf(children.getFirst().type());
            }
            case MapType map -> {
                children.add(typed(map.getKeyType()));
                children.add(typed(map.getValueType()));
                yield new DataType.MapOf(
                        children.getFirst().type(), children.getLast().type());
            }
            case BooleanType _ -> Simple.BOOLEAN;
            case ByteType _ -> Simple.INT8;
            case ShortType _ -> Simple.INT16;
            case IntegerType _ -> Simple.INT32;
            case LongType _ -> Simple.INT64;
            case FloatType _ -> Simple.FLOAT32;
            case DoubleType _ -> Simple.FLOAT64;
            case DecimalType decimal -> new Decimal(128, decimal.getPrecision(), decimal.getScale());
            case StringType _ -> Simple.UTF8;
            case BinaryType _, GeometryType _, GeographyType _ -> Simple.BINARY;
            case DateType _ -> Simple.DATE32;
            case TimestampType _ -> new Timestamp(Unit.MICROSECOND, "UTC");
            case TimestampNTZType _ -> new Timestamp(Unit.MICROSECOND, null);
            case VariantType _ -> TableColumn.VARIANT;
            default ->
                throw new FormatException(
                        FormatException.Code.UNSUPPORTED, "octa does not read the Delta type " + type);
        };
        return TableColumn.unnamed(converted, children);
    }

    /** The changes of Delta's type widening that Iceberg does not share. */
    private static boolean widens(DataType stored, DataType declared) {
        boolean small = stored == Simple.INT8 || stored == Simple.INT16 || stored == Simple.INT32;
        return switch (declared) {
            case Simple.FLOAT64 -> small;
            case Timestamp time -> stored == Simple.DATE32 && time.zone() == null;
            case Decimal wide
            when stored instanceof Decimal narrow ->
                wide.scale() >= narrow.scale()
                        && wide.precision() - wide.scale() >= narrow.precision() - narrow.scale();
            case Decimal wide
            when small || stored == Simple.INT64 -> wide.precision() - wide.scale() >= (small ? 10 : 20);
            default -> false;
        };
    }

    /** The protocol writes every value as text, and an empty one means null. A time without an offset is in UTC. */
    private static Value parse(@Nullable String text, DataType type) {
        if (text == null || text.isEmpty()) {
            return Value.NULL;
        }
        return switch (type) {
            case Simple.UTF8 -> new Value.Text(text);
            case Simple.BINARY -> new Value.Bytes(text.getBytes(UTF_8));
            case Simple.BOOLEAN -> new Value.Bool(Boolean.parseBoolean(text));
            case Simple.INT8, Simple.INT16, Simple.INT32, Simple.INT64 -> new Value.Int(Long.parseLong(text));
            case Simple.FLOAT32 -> new Value.Real(Float.parseFloat(infinity(text)), 32);
            case Simple.FLOAT64 -> new Value.Real(Double.parseDouble(infinity(text)), 64);
            case Decimal _ -> new Value.Decimal(new BigDecimal(text));
            case Simple.DATE32 -> new Value.Date(LocalDate.parse(text).toEpochDay());
            case Timestamp _ -> {
                // A date column that was widened keeps its old values.
                String iso = text.indexOf(':') < 0 ? text + "T00:00" : text.replace(' ', 'T');
                Instant time =
                        DateTimeFormatter.ISO_DATE_TIME.withZone(ZoneOffset.UTC).parse(iso, Instant::from);
                yield new Value.Timestamp(time.getEpochSecond(), time.getNano());
            }
            default -> throw new IllegalArgumentException("a partition column has the type " + type);
        };
    }

    /** delta-rs writes {@code inf}. */
    private static String infinity(String text) {
        return text.replace("inf", "Infinity");
    }
}
