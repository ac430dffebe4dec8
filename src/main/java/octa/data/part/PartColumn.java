package octa.data.part;

import java.util.List;
import octa.format.FileSchema;
import octa.schema.DataType;
import octa.schema.Schema;
import octa.schema.Types;
import org.jspecify.annotations.Nullable;

/** A column as one part has it. */
public record PartColumn(String name, DataType type, Writing writing, FileSchema.@Nullable Note note) {
    /** How the column's values are written. */
    public enum Writing {
        /** With a declared type. */
        STORED,
        /** As cells of a text table or a sheet, which may not tell null from the empty string. */
        CELLS,
        /** The same between semicolons, which suggest a decimal comma. */
        SEMICOLON_CELLS,
        /** In JSON, whose writers may leave out a null. */
        JSON,
        /** In the name of a folder. */
        FOLDER;

        public boolean isCells() {
            return this == CELLS || this == SEMICOLON_CELLS;
        }
    }

    /** The columns of a schema whose types are declared. */
    public static List<PartColumn> stored(Schema schema) {
        return schema.columns().stream()
                .map(column -> new PartColumn(column.name(), Types.decoded(column.type()), Writing.STORED, null))
                .toList();
    }
}
