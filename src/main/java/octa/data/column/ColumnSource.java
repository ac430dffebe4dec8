package octa.data.column;

import java.util.Collection;
import octa.data.model.Role;
import octa.data.part.PartColumn;
import octa.format.FileSchema;
import octa.schema.DataType;
import octa.schema.Types;
import org.jspecify.annotations.Nullable;

/** A column, or something inside one, as some parts of one side have it. */
public record ColumnSource(Role side, DataType type, PartColumn.Writing writing, FileSchema.@Nullable Note note) {
    /** Null if both sides are among the sources. */
    static @Nullable Role onlySide(Collection<ColumnSource> sources) {
        Role first = sources.iterator().next().side();
        return sources.stream().allMatch(source -> source.side() == first) ? first : null;
    }

    public boolean isStored() {
        return writing == PartColumn.Writing.STORED;
    }

    /** Something inside this column. */
    ColumnSource inner(DataType part) {
        return new ColumnSource(
                side, Types.decoded(part), writing, note == FileSchema.Note.UNDECLARED_ZONE ? note : null);
    }
}
