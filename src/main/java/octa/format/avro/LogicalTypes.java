package octa.format.avro;

import octa.format.support.StoredTypes;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Unit;
import org.apache.avro.Schema;

/** Avro's rule is that a logical type that is unknown, or invalid where it stands, leaves the underlying type. */
final class LogicalTypes {
    private static final int DURATION_SIZE = 12;

    /** PostgreSQL's limit. Arrow's is 76, but BigQuery writes 77. */
    private static final int MAX_DIGITS = 1000;

    private LogicalTypes() {}

    static boolean isUuidText(Schema node) {
        return node.getType() == Schema.Type.STRING && "uuid".equals(node.getProp("logicalType"));
    }

    static DataType apply(Schema node, DataType underlying) {
        String name = node.getProp("logicalType");
        if (name == null) {
            return underlying;
        }
        if (underlying == Simple.INT32) {
            return onInt(name);
        }
        if (underlying == Simple.INT64) {
            return onLong(name);
        }
        if (underlying == Simple.BINARY) {
            return onBytes(name, node, Integer.MAX_VALUE, underlying);
        }
        return underlying instanceof DataType.FixedSizeBinary(int size)
                ? onBytes(name, node, size, underlying)
                : underlying;
    }

    private static int number(Schema node, String property) {
        Object value = node.getObjectProp(property);
        return value instanceof Integer number ? number : value == null ? 0 : -1;
    }

    private static DataType onInt(String name) {
        return switch (name) {
            case "date" -> Simple.DATE32;
            case "time-millis" -> new DataType.Time(Unit.MILLISECOND);
            default -> Simple.INT32;
        };
    }

    private static DataType onLong(String name) {
        return switch (name) {
            case "time-micros" -> new DataType.Time(Unit.MICROSECOND);
            case "timestamp-millis" -> new DataType.Timestamp(Unit.MILLISECOND, "UTC");
            case "timestamp-micros" -> new DataType.Timestamp(Unit.MICROSECOND, "UTC");
            case "timestamp-nanos" -> new DataType.Timestamp(Unit.NANOSECOND, "UTC");
            case "local-timestamp-millis" -> new DataType.Timestamp(Unit.MILLISECOND, null);
            case "local-timestamp-micros" -> new DataType.Timestamp(Unit.MICROSECOND, null);
            case "local-timestamp-nanos" -> new DataType.Timestamp(Unit.NANOSECOND, null);
            default -> Simple.INT64;
        };
    }

    private static DataType onBytes(String name, Schema node, int size, DataType underlying) {
        DataType.Decimal decimal = StoredTypes.decimal(number(node, "precision"), number(node, "scale"));
        if (name.equals("decimal") && StoredTypes.fits(decimal, size, MAX_DIGITS)) {
            return decimal;
        }
        return name.equals("duration") && size == DURATION_SIZE ? Simple.INTERVAL_MONTH_DAY_NANO : underlying;
    }
}
