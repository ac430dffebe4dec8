package octa.mcp;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.quarkiverse.mcp.server.Cancellation;
import io.quarkiverse.mcp.server.Progress;
import io.quarkiverse.mcp.server.Tool;
import io.quarkiverse.mcp.server.ToolArg;
import io.quarkiverse.mcp.server.ToolGuardrails;
import jakarta.inject.Singleton;
import java.util.List;
import octa.config.Settings;
import octa.data.DataComparer;
import octa.data.model.DataRequest;
import octa.format.TextSettings;
import octa.report.Budget;
import octa.report.data.DataAnswer;
import octa.report.data.DataPayload;
import org.jspecify.annotations.Nullable;

/** {@code compare_data}. */
@Singleton
final class DataTool {
    private static final String DESCRIPTION = """
            Tell whether two tables hold the same rows although their bytes differ. Use it after a pipeline was re-run or a \
            lake migrated, or when compare_folders finds data files that differ. Each table is a Parquet, CSV, JSON, Excel, \
            Avro, Arrow or SQLite file, a folder of such parts, or a Delta or Iceberg table. Every row is read.
            Row order, column order, file boundaries and format do not count; repeated rows do. Each list of two has the old \
            table first. With `key`, rows that share a key and differ count in `changed`, and `examples` show the cells.
            The data are the same only if `same_data` is true. If `complete` is false, octa could not tell: see `skipped`.""";

    private final DataComparer comparer;
    private final Settings settings;
    private final Policy policy;
    private final ObjectMapper json;

    DataTool(DataComparer comparer, Settings settings, Policy policy, ObjectMapper json) {
        this.comparer = comparer;
        this.settings = settings;
        this.policy = policy;
        this.json = json;
    }

    @Tool(
            name = "compare_data",
            description = DESCRIPTION,
            structuredContent = true,
            annotations =
                    @Tool.Annotations(
                            title = "Compare data",
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = true))
    @ToolGuardrails(input = ArgumentCheck.class)
    DataPayload compare(
            @ToolArg(description = "The old and the new table. " + ArgumentSchemas.REACH) List<String> tables,
            @ToolArg(required = false, description = "The columns that identify a row.") @Nullable List<String> key,
            @ToolArg(required = false, description = "Floats are equal within this relative difference. Needs key.")
                    @Nullable
                    Double tolerance,
            @ToolArg(name = "ignore_columns", required = false, description = "Columns to leave out.") @Nullable
                    List<String> ignoreColumns,
            @ToolArg(
                            required = false,
                            description = "file or folder: pair them by path, for a verdict each in `tables`.")
                    @Nullable
                    String per,
            @ToolArg(
                            required = false,
                            description =
                                    "Most examples; 0 returns all, however many. Default: the server's row limit.")
                    @Nullable
                    Integer limit,
            @ToolArg(required = false, description = ToolCall.INCLUDE) @Nullable List<String> include,
            @ToolArg(required = false, description = ToolCall.EXCLUDE) @Nullable List<String> exclude,
            @ToolArg(
                            name = "read_as",
                            required = false,
                            description = "The format of files with no known extension, such as csv.")
                    @Nullable
                    String readAs,
            @ToolArg(required = false, description = "The delimiter of text tables, one character. Default: detected.")
                    @Nullable
                    String delimiter,
            @ToolArg(defaultValue = "true", description = "Text tables start with a header row.") boolean header,
            @ToolArg(name = "null_values", required = false, description = "Cells that stand for no value, such as NA.")
                    @Nullable
                    List<String> nullValues,
            @ToolArg(required = false, description = "Of text files, such as windows-1250. Default: detected.")
                    @Nullable
                    String encoding,
            @ToolArg(
                            name = "header_row",
                            required = false,
                            description = "The header's line or row, from 1. Default: detected.")
                    @Nullable
                    Integer headerRow,
            @ToolArg(
                            name = "footer_rows",
                            required = false,
                            description = "Rows at the end that are not data. Default: detected.")
                    @Nullable
                    Integer footerRows,
            @ToolArg(required = false, description = "A sheet's name or number. Default: the first visible one.")
                    @Nullable
                    String sheet,
            @ToolArg(required = false, description = "One character, or none. Default: detected.") @Nullable
                    String quote,
            @ToolArg(required = false, description = "One character, or none. Default: detected.") @Nullable
                    String escape,
            @ToolArg(
                            required = false,
                            description = "Starts a comment line: one character, or none. Default: detected.")
                    @Nullable
                    String comment,
            Progress progress,
            Cancellation cancellation) {
        return ToolCall.run(progress, cancellation, run -> {
            int examples = limit == null ? settings.mcp().rowLimit() : limit;
            var request = new DataRequest(
                    tables,
                    ToolCall.orNone(key),
                    tolerance,
                    ToolCall.orNone(ignoreColumns),
                    per == null ? null : DataRequest.Per.of(per),
                    ToolCall.orNone(include),
                    ToolCall.orNone(exclude),
                    readAs,
                    TextSettings.of(delimiter, header, ToolCall.orNone(nullValues))
                            .withEncoding(encoding)
                            .withPlace(sheet, headerRow, footerRows)
                            .withMarks(quote, escape, comment),
                    examples == 0 ? Integer.MAX_VALUE : examples,
                    0);
            return DataAnswer.fitted(
                    comparer.compare(request, policy.access(), run), Budget.of(settings.mcp(), limit, json));
        });
    }
}
