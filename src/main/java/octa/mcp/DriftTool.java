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
import octa.drift.SchemaDrift;
import octa.drift.model.DriftRequest;
import octa.drift.model.FailOn;
import octa.error.OctaException;
import octa.format.TextSettings;
import octa.report.Budget;
import octa.report.drift.DriftAnswer;
import octa.report.drift.DriftPayload;
import org.jspecify.annotations.Nullable;

/** {@code schema_drift}. */
@Singleton
final class DriftTool {
    private static final String DESCRIPTION = """
            Find which data files in a folder disagree about their columns. Use it when a union or a dataset load failed with \
            a type error that named no file, or to check a landing zone before loading it. Reads Parquet, Arrow, ORC, Avro and \
            SQLite (the schema only) and CSV, JSON and Excel (every row). Of a Delta or Iceberg table it reads the live files.
            Files with equal columns form one variant, largest first. `drift` says how the others depart from the largest, or \
            from `baseline`, worst first: the column, the `expected` and `found` types, an `example` file and, for text, the \
            line and value as `evidence`. Severity: breaking (a load fails or loses data); compatible (loads with a union by \
            name, or with `unified_schema`); cosmetic (the same values, stored another way).
            The files are one table only if `has_drift` is false and `complete` is true. If `complete` is false, see `skipped` \
            and `warnings`. Counts describe the whole scan even when lists are `truncated`; `scope` says what was left out.""";

    private final SchemaDrift drift;
    private final Settings settings;
    private final Policy policy;
    private final ObjectMapper json;

    DriftTool(SchemaDrift drift, Settings settings, Policy policy, ObjectMapper json) {
        this.drift = drift;
        this.settings = settings;
        this.policy = policy;
        this.json = json;
    }

    @Tool(
            name = "schema_drift",
            description = DESCRIPTION,
            structuredContent = true,
            annotations =
                    @Tool.Annotations(
                            title = "Find schema drift",
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = true))
    @ToolGuardrails(input = ArgumentCheck.class)
    DriftPayload scan(
            @ToolArg(description = "The folder or file to scan. " + ArgumentSchemas.REACH) String path,
            @ToolArg(defaultValue = "false", description = "Enter subfolders too, such as key=value partitions.")
                    boolean recursive,
            @ToolArg(
                            name = "ignore_case",
                            defaultValue = "false",
                            description = "Treat names that differ only in case as one column.")
                    boolean ignoreCase,
            @ToolArg(
                            required = false,
                            description =
                                    "Most names in each list of files; 0 returns everything, however large. Default: the server's row limit.")
                    @Nullable
                    Integer limit,
            @ToolArg(required = false, description = ToolCall.INCLUDE) @Nullable List<String> include,
            @ToolArg(required = false, description = ToolCall.EXCLUDE) @Nullable List<String> exclude,
            @ToolArg(
                            required = false,
                            description =
                                    "A data file, database table or saved schema with the expected columns. It catches a batch in which every file changed alike.")
                    @Nullable
                    String baseline,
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
            @ToolArg(
                            required = false,
                            description =
                                    "folder: each folder of data files, at any depth, is a table of its own in `tables`.")
                    @Nullable
                    String per,
            @ToolArg(
                            name = "plain_files",
                            defaultValue = "false",
                            description = "Read a Delta or Iceberg table as a plain folder, not by its log.")
                    boolean plainFiles,
            @ToolArg(
                            name = "strict_format",
                            defaultValue = "false",
                            description =
                                    "Another encoding, delimiter, header line, decimal mark or date format is breaking drift.")
                    boolean strictFormat,
            Progress progress,
            Cancellation cancellation) {
        return ToolCall.run(progress, cancellation, run -> {
            var request = new DriftRequest(
                    path,
                    new DriftRequest.Selection(
                            ToolCall.orNone(include), ToolCall.orNone(exclude), recursive, per(per), plainFiles),
                    new DriftRequest.Checks(baseline, ignoreCase, strictFormat, FailOn.ANY),
                    readAs,
                    TextSettings.of(delimiter, header, ToolCall.orNone(nullValues))
                            .withEncoding(encoding)
                            .withPlace(sheet, headerRow, footerRows)
                            .withMarks(quote, escape, comment),
                    0);
            return DriftAnswer.fitted(
                    drift.scan(request, policy.access(), run),
                    limit == null ? settings.mcp().rowLimit() : limit,
                    Budget.of(settings.mcp(), limit, json));
        });
    }

    private static DriftRequest.@Nullable Per per(@Nullable String name) {
        if (name != null && !name.equals(DriftRequest.Per.FOLDER.toString())) {
            throw new OctaException("per '" + name + "': expected folder");
        }
        return name == null ? null : DriftRequest.Per.FOLDER;
    }
}
