package octa.data.column;

import octa.schema.DataType;
import octa.schema.DataType.Simple;
import org.jspecify.annotations.Nullable;

/** What text can be read as. Where a column has several stored kinds, the first of them counts. */
public enum ValueKind {
    BOOLEAN,
    FLOAT64,
    FLOAT32,
    FLOAT16,
    EXACT_NUMBER,
    TIMESTAMP,
    TIME,
    UUID,
    TEXT,
    BINARY,
    JSON;

    /** Null for a type that no text stands for. */
    static @Nullable ValueKind of(DataType type) {
        return switch (type) {
            case Simple.BOOLEAN -> BOOLEAN;
            case Simple.FLOAT64 -> FLOAT64;
            case Simple.FLOAT32 -> FLOAT32;
            case Simple.FLOAT16 -> FLOAT16;
            case Simple.INT8, Simple.INT16, Simple.INT32, Simple.INT64 -> EXACT_NUMBER;
            case Simple.UINT8, Simple.UINT16, Simple.UINT32, Simple.UINT64 -> EXACT_NUMBER;
            case DataType.Decimal _ -> EXACT_NUMBER;
            case Simple.DATE32, Simple.DATE64 -> TIMESTAMP;
            case DataType.Timestamp _ -> TIMESTAMP;
            case DataType.Time _ -> TIME;
            case DataType.FixedSizeBinary(int width) -> width == 16 ? UUID : BINARY;
            case Simple.UTF8, Simple.LARGE_UTF8, Simple.UTF8_VIEW -> TEXT;
            case Simple.BINARY, Simple.LARGE_BINARY, Simple.BINARY_VIEW -> BINARY;
            default -> null;
        };
    }

    /** The width of a float, and otherwise 0. */
    public int floatBits() {
        return this == FLOAT64 ? Double.SIZE : this == FLOAT32 ? Float.SIZE : this == FLOAT16 ? Short.SIZE : 0;
    }

    public boolean isNumber() {
        return this == EXACT_NUMBER || floatBits() > 0;
    }

    /** Whether the empty string is one of its values. */
    public boolean isString() {
        return this == TEXT || this == BINARY || this == JSON;
    }
}
