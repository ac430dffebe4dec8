package octa.format.support;

import java.math.BigDecimal;
import java.math.BigInteger;
import octa.format.Value;
import octa.schema.DataType;
import octa.schema.DataType.Simple;

/** What a stored run of bytes stands for. Parquet, Avro and Arrow agree on this. */
public final class StoredValues {

    private StoredValues() {}

    /** A decimal is big-endian here. An interval is three unsigned counts: months, days and milliseconds. */
    public static Value of(byte[] bytes, DataType type) {
        return switch (type) {
            case Simple.UTF8, Simple.LARGE_UTF8, Simple.UTF8_VIEW -> new Value.Text(bytes);
            case DataType.Decimal decimal -> new Value.Decimal(new BigDecimal(new BigInteger(bytes), decimal.scale()));
            case Simple.FLOAT16 -> half(new Slice(bytes).buffer().getShort());
            case Simple.INTERVAL_MONTH_DAY_NANO ->
                new Value.Interval(unsigned(bytes, 0), unsigned(bytes, 4), unsigned(bytes, 8) * 1_000_000);
            default -> new Value.Bytes(bytes);
        };
    }

    public static Value half(short bits) {
        return new Value.Real(Float.float16ToFloat(bits), Short.SIZE);
    }

    private static long unsigned(byte[] bytes, int offset) {
        return Integer.toUnsignedLong(new Slice(bytes).int32(offset));
    }
}
