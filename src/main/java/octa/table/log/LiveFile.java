package octa.table.log;

import java.util.Map;
import octa.format.Value;
import org.jspecify.annotations.Nullable;

/**
 * A data file of one version of a table.
 *
 * @param extension that of its format, as the log gives it
 * @param size as the log gives it
 * @param rows how many it stores; null if the log was not asked, or does not say
 * @param partition values for the table's columns that the file does not store, by column name
 */
public record LiveFile(
        LoggedPath path,
        String extension,
        long size,
        @Nullable Long rows,
        Map<String, Value> partition,
        @Nullable RowDeletes deletes) {}
