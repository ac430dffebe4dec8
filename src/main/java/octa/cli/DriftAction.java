package octa.cli;

import java.util.List;
import java.util.stream.Stream;
import octa.cli.option.ReadingOptions;
import octa.cli.option.ReportOptions;
import octa.cli.option.Reports;
import octa.cli.option.TextOptions;
import octa.cli.terminal.Console;
import octa.drift.Contracts;
import octa.drift.SchemaDrift;
import octa.drift.baseline.SavedSchemas;
import octa.drift.baseline.SchemaFile;
import octa.drift.model.Departure;
import octa.drift.model.DriftRequest;
import octa.drift.model.DriftResult;
import octa.drift.model.FailOn;
import octa.error.OctaException;
import octa.report.OutputFormat;
import octa.report.drift.DriftReport;
import octa.report.drift.DriftVerdict;
import octa.report.drift.DriftWords;
import octa.run.Run;
import octa.storage.Storage;
import octa.table.Skipped;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "--schema-drift",
        customSynopsis = "FOLDER|FILE",
        header = "Which files disagree about their columns?",
        description = "Group the Parquet, Arrow, ORC, Avro, CSV, JSON, Excel and SQLite files in a folder by their "
                + "columns, and explain each difference.",
        footer = "octa --schema-drift s3://acme-data/landing --recursive --fail-on breaking")
final class DriftAction extends Action {

    @Option(
            names = "--per",
            paramLabel = "folder",
            description = "Treat each folder of data files, at any depth, as a table of its own.")
    DriftRequest.@Nullable Per per;

    @Option(names = "--plain-files", description = "Read a Delta or Iceberg table as a plain folder, not by its log.")
    boolean plainFiles;

    @Option(names = "--ignore-case", description = "Treat names that differ only in case as one column.")
    boolean ignoreCase;

    @Option(
            names = "--baseline",
            paramLabel = "FILE",
            description =
                    "The expected columns: a data file, a database's table or a saved schema. Default: those of most files.")
    @Nullable
    String baseline;

    @Option(
            names = "--save-schema",
            paramLabel = "FILE",
            description = "Write the columns that hold every file, for use as a baseline.")
    @Nullable
    String saveSchema;

    @Option(names = "--accept", description = "Write the drift into the saved schema that --baseline names.")
    boolean accept;

    @Option(
            names = "--strict-format",
            description = "Another encoding, delimiter, header line, decimal mark or date format is breaking drift.")
    boolean strictFormat;

    @Option(
            names = "--fail-on",
            paramLabel = "LEVEL",
            description = "The mildest drift that gives exit 1: any (default), compatible or breaking.")
    FailOn failOn = FailOn.ANY;

    @Mixin
    TextOptions text = new TextOptions();

    @Mixin
    ReadingOptions reading = new ReadingOptions();

    @Mixin
    ReportOptions reports = new ReportOptions();

    private final SchemaDrift drift;
    private final SavedSchemas schemas;
    private final Storage storage;
    private final Reports.Opener opener;
    private final Console console;

    DriftAction(SchemaDrift drift, SavedSchemas schemas, Storage storage, Reports.Opener opener, Console console) {
        this.drift = drift;
        this.schemas = schemas;
        this.storage = storage;
        this.opener = opener;
        this.console = console;
    }

    @Override
    List<OutputFormat> formats() {
        return DriftReport.FORMATS;
    }

    @Override
    Exit run() {
        DriftRequest request = request();
        try (Reports out = opener.open(reports, Stream.of(request.path(), baseline, saveSchema))) {
            OutputFormat format = out.stdout().format();
            DriftReport.check(format, request);
            Run run = console.newRun();
            SchemaFile schemaFile = schemaFile(run);
            DriftResult result = console.withProgress(run, () -> drift.scan(request, ACCESS, run));
            boolean fails = result.fails();
            // Before the report, which a closed pipe may cut short.
            if (schemaFile != null && accept) {
                fails = accept(result, schemaFile);
            } else if (schemaFile != null) {
                save(result, schemaFile, run);
            }
            out.write(destination -> DriftReport.write(result, reports.limit(), destination));
            List<Skipped> unread = result.whole().unread();
            console.conclude(
                    format,
                    unread.stream().map(file -> file.file() + ": " + file.reason()),
                    unread.size(),
                    DriftVerdict.summary(result));
            return Exit.of(result.whole().complete(), fails);
        }
    }

    private DriftRequest request() {
        if (per != null && !reading.recursive(true)) {
            throw new OctaException(
                    "--per folder looks for tables in subfolders, so it cannot be used with --no-recursive");
        }
        return new DriftRequest(
                oneOperand("FOLDER"),
                new DriftRequest.Selection(reading.include, reading.exclude, reading.recursive(false), per, plainFiles),
                new DriftRequest.Checks(baseline, ignoreCase, strictFormat, failOn),
                text.readAs,
                text.text(),
                reading.jobs);
    }

    /** The saved schema that this run writes, if it writes one. */
    private @Nullable SchemaFile schemaFile(Run run) {
        if (per != null && (accept || saveSchema != null)) {
            throw new OctaException("a saved schema describes one table, so " + (accept ? "--accept" : "--save-schema")
                    + " cannot be used with --per; scan that table's folder");
        }
        if (!accept) {
            return saveSchema == null ? null : SchemaFile.toSave(storage.admit(saveSchema, ACCESS), schemas, run);
        }
        if (baseline == null || saveSchema != null) {
            throw new OctaException("--accept rewrites the saved schema that --baseline names; "
                    + (baseline == null ? "give one" : "it cannot be used with --save-schema"));
        }
        return SchemaFile.toAccept(storage.admit(baseline, ACCESS), schemas, run);
    }

    private void save(DriftResult result, SchemaFile file, Run run) {
        if (result.whole().expected() == null) {
            console.error(saveSchema + " was not written, since no file gave columns");
            return;
        }
        Contracts.Draft draft = Contracts.toSave(result);
        file.write(draft.baseline(), result.baseline() != null);
        if (!draft.unmet().isEmpty()) {
            run.warn(
                    "schema-not-met",
                    "the drift is breaking, so " + saveSchema
                            + " has the columns of most files, and the others fail it");
        }
    }

    /** Returns true if drift that fails the check remains. */
    private boolean accept(DriftResult result, SchemaFile file) {
        if (!result.whole().complete()) {
            console.error("--accept is refused, since the scan is incomplete; " + baseline + " is unchanged");
            return result.fails();
        }
        Contracts.Draft draft = Contracts.accepted(result);
        file.write(draft.baseline(), true);
        console.summary("Updated " + baseline);
        for (Departure change : draft.unmet()) {
            console.error("not accepted: " + change.column() + ": " + DriftWords.change(change) + ", in "
                    + change.example() + "; mend the files, or edit " + baseline);
        }
        return draft.unmet().stream().anyMatch(failOn::fails);
    }
}
