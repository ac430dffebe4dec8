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
import octa.data.model.DataResult;
import octa.data.rule.Rule;
import octa.data.rule.Statements;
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
            Avro, ORC, Arrow or SQLite file, a folder of such parts, a Delta or Iceberg table, or a table or view in \
            PostgreSQL, MySQL or MariaDB, as postgresql://USER@HOST/DATABASE/SCHEMA.TABLE. Every row is read.
            Row order, column order, file boundaries and format do not count; repeated rows do. Numbers are equal by exact \
            value, strings byte for byte, and text equals a stored value only if nothing was lost (007 is not 7). Null is \
            not the empty string, and a timestamp without a zone is not an instant until `time_zone` says so.
            Each list of two has the old table first. With `key`, rows that share a key and differ count in `changed`; \
            `columns` says how each column changed, with a `cause` and the `option` that would accept it. Without one, \
            try `suggested_key`. Columns go by their old names.
            The data are the same only if `same_data` is true. If `complete` is false, octa could not tell: `skipped` says \
            why, and which argument settles it.""";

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
            @ToolArg(
                            name = "old_version",
                            required = false,
                            description =
                                    "A Delta version, an Iceberg snapshot id, tag or branch, or a time. Both tables may then be one.")
                    @Nullable
                    String oldVersion,
            @ToolArg(name = "new_version", required = false, description = "The same for the new table.") @Nullable
                    String newVersion,
            @ToolArg(required = false, description = "The columns that identify a row.") @Nullable List<String> key,
            @ToolArg(required = false, description = "The relative difference that fractions may have. Needs key.")
                    @Nullable
                    Double tolerance,
            @ToolArg(name = "abs_tolerance", required = false, description = "The same, but absolute.") @Nullable
                    Double absTolerance,
            @ToolArg(required = false, description = "Relative, as COLUMN=1e-9; for a time, as COLUMN=1ms.") @Nullable
                    List<String> tolerances,
            @ToolArg(name = "abs_tolerances", required = false, description = "Absolute, as COLUMN=0.01.") @Nullable
                    List<String> absTolerances,
            @ToolArg(required = false, description = "Columns to pair, as OLD=NEW.") @Nullable List<String> rename,
            @ToolArg(name = "ignore_case", defaultValue = "false", description = "Pair column names in any case.")
                    boolean ignoreCase,
            @ToolArg(required = false, description = "Compare only these, and the key.") @Nullable List<String> columns,
            @ToolArg(required = false, description = "Columns in which outer spaces do not count; * is all.") @Nullable
                    List<String> trim,
            @ToolArg(
                            name = "fold_case",
                            required = false,
                            description = "Columns in which case does not count; * is all.")
                    @Nullable
                    List<String> foldCase,
            @ToolArg(
                            required = false,
                            description = "Rows to keep, as 'day < 2026-10-14' or 'x is null'; all must hold.")
                    @Nullable
                    List<String> where,
            @ToolArg(required = false, description = "As COLUMN=text, number, boolean, date or timestamp.") @Nullable
                    List<String> types,
            @ToolArg(
                            name = "time_zone",
                            required = false,
                            description = "Of timestamps without one, such as Europe/Berlin.")
                    @Nullable
                    String timeZone,
            @ToolArg(name = "empty_is_null", defaultValue = "false", description = "Take the empty string as null.")
                    boolean emptyIsNull,
            @ToolArg(name = "decimal_mark", required = false, description = "point or comma, where both fit.") @Nullable
                    String decimalMark,
            @ToolArg(name = "date_order", required = false, description = "dmy or mdy, where both fit.") @Nullable
                    String dateOrder,
            @ToolArg(required = false, description = "A YAML file of such rules, also for each table.") @Nullable
                    String rules,
            @ToolArg(
                            name = "plain_files",
                            defaultValue = "false",
                            description = "Read every file, whatever a table's log says.")
                    boolean plainFiles,
            @ToolArg(name = "ignore_columns", required = false, description = "Columns to leave out.") @Nullable
                    List<String> ignoreColumns,
            @ToolArg(
                            required = false,
                            description = "file, folder or table: pair them by path, for a verdict each in `tables`.")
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
            Statements stated = Statements.NONE
                    .plus(Rule.KEY, key)
                    .plus(Rule.TOLERANCE, tolerance == null ? null : tolerance.toString())
                    .plus(Rule.ABS_TOLERANCE, absTolerance == null ? null : absTolerance.toString())
                    .plus(Rule.TOLERANCE, tolerances)
                    .plus(Rule.ABS_TOLERANCE, absTolerances)
                    .plus(Rule.RENAME, rename)
                    .plus(Rule.IGNORE_CASE, ignoreCase)
                    .plus(Rule.COLUMNS, columns)
                    .plus(Rule.IGNORE_COLUMNS, ignoreColumns)
                    .plus(Rule.TRIM, trim)
                    .plus(Rule.FOLD_CASE, foldCase)
                    .plus(Rule.WHERE, where)
                    .plus(Rule.TYPES, types)
                    .plus(Rule.TIME_ZONE, timeZone)
                    .plus(Rule.EMPTY_IS_NULL, emptyIsNull)
                    .plus(Rule.DECIMAL_MARK, decimalMark)
                    .plus(Rule.DATE_ORDER, dateOrder);
            var request = new DataRequest(
                    tables,
                    oldVersion,
                    newVersion,
                    stated,
                    rules,
                    per == null ? null : DataRequest.Per.of(per),
                    plainFiles,
                    ToolCall.orNone(include),
                    ToolCall.orNone(exclude),
                    readAs,
                    TextSettings.of(delimiter, header, ToolCall.orNone(nullValues))
                            .withEncoding(encoding)
                            .withPlace(sheet, headerRow, footerRows)
                            .withMarks(quote, escape, comment),
                    examples == 0 ? DataRequest.EXAMPLES : examples,
                    examples == 0,
                    0);
            try (DataResult result = comparer.compare(request, policy.access(), run)) {
                return DataAnswer.fitted(result, Budget.of(settings.mcp(), limit, json));
            }
        });
    }
}
