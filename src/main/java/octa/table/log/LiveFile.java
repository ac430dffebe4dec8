package octa.table.log;

import java.util.Map;
import octa.format.Value;
import org.jspecify.annotations.Nullable;

/**
 * A data file of the table's current version.
 *
 * @param extension that of its format, as the log gives it
 * @param size as the log gives it
 * @param partition values for the table's columns that the file does not store, by column name
 */
public record LiveFile(
        LoggedPath path,
        String extension,
        long size,
        Map<String, Value> partition,
        @Nullable RowDeletes deletes) {}
