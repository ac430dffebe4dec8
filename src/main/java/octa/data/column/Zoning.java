package octa.data.column;

import octa.format.FileSchema;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import org.jspecify.annotations.Nullable;

/** What a timestamp says of its zone. */
public enum Zoning {
    LOCAL,
    INSTANT,
    /** It may be either, as Parquet's INT96 may. */
    UNDECLARED;

    /** For the dates and timestamps of a column of this type. */
    public static Zoning of(DataType type, FileSchema.@Nullable Note note) {
        if (type instanceof DataType.Timestamp time) {
            return time.zone() != null ? INSTANT : note == FileSchema.Note.UNDECLARED_ZONE ? UNDECLARED : LOCAL;
        }
        return type == Simple.DATE32 || type == Simple.DATE64 ? LOCAL : UNDECLARED;
    }
}
