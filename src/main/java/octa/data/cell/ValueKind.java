package octa.data.cell;

import java.util.UUID;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import org.jspecify.annotations.Nullable;

/** The kinds of stored value that text can be read as, and text itself. */
enum ValueKind {
    BOOLEAN,
    FLOAT64,
    FLOAT32,
    FLOAT16,
    EXACT_NUMBER,
    INSTANT,
    TIME,
    UUID,
    TEXT;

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
            case Simple.DATE32, Simple.DATE64 -> INSTANT;
            case DataType.Timestamp _ -> INSTANT;
            case DataType.Time _ -> TIME;
            case DataType.FixedSizeBinary(int width) -> width == 16 ? UUID : TEXT;
            case Simple.UTF8, Simple.LARGE_UTF8, Simple.UTF8_VIEW -> TEXT;
            case Simple.BINARY, Simple.LARGE_BINARY, Simple.BINARY_VIEW -> TEXT;
            default -> null;
        };
    }

    boolean isFloat() {
        return this == FLOAT64 || this == FLOAT32 || this == FLOAT16;
    }
}
