package octa.database;

import octa.schema.DataType;
import org.jspecify.annotations.Nullable;

/**
 * What a type of a database is to octa.
 *
 * @param comparable whether the server orders or equates its values as octa does, so that it can apply a {@link Bound}
 * @param paddedTo the {@code n} of {@code char(n)}, whose values are read without their padding; else 0
 * @param otherType one that exporters give it as often as its own; null if there is none
 */
public record ColumnType(
        DataType type,
        CellDecoder decoder,
        boolean comparable,
        boolean json,
        int paddedTo,
        @Nullable DataType otherType) {
    public static final ColumnType TEXT = of(DataType.Simple.UTF8, new CellDecoder.Bytes(true, false));
    public static final ColumnType BINARY = of(DataType.Simple.BINARY, new CellDecoder.Bytes(false, false));
    public static final ColumnType JSON = new ColumnType(TEXT.type, TEXT.decoder, false, true, 0, null);
    public static final DataType LOCAL_TIMESTAMP = new DataType.Timestamp(DataType.Unit.MICROSECOND, null);
    public static final DataType INSTANT = new DataType.Timestamp(DataType.Unit.MICROSECOND, "UTC");
    public static final DataType TIME = new DataType.Time(DataType.Unit.MICROSECOND);

    /** The most digits that always fit a long. */
    public static final int LONG_DIGITS = 18;

    private static final int DECIMAL128_DIGITS = 38;
    private static final int UUID_BYTES = 16;

    public static ColumnType of(DataType type, CellDecoder decoder) {
        return new ColumnType(type, decoder, false, false, 0, null);
    }

    public static ColumnType padded(int width) {
        return new ColumnType(TEXT.type, new CellDecoder.Bytes(true, true), true, false, width, null);
    }

    public static ColumnType uuid(CellDecoder decoder) {
        return of(new DataType.FixedSizeBinary(UUID_BYTES), decoder).orExportedAs(TEXT.type);
    }

    public static DataType decimal(int precision, int scale) {
        return new DataType.Decimal(precision <= DECIMAL128_DIGITS ? 128 : 256, precision, scale);
    }

    public ColumnType asComparable() {
        return new ColumnType(type, decoder, true, json, paddedTo, otherType);
    }

    public ColumnType orExportedAs(DataType other) {
        return new ColumnType(type, decoder, comparable, json, paddedTo, other);
    }
}
