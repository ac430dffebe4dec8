package octa.cli;

import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import octa.cli.option.ReadingOptions;
import octa.cli.option.ReportOptions;
import octa.cli.option.TextOptions;
import octa.cli.terminal.Console;
import octa.drift.SchemaDrift;
import octa.drift.baseline.SavedSchemas;
import octa.drift.baseline.SchemaFile;
import octa.drift.model.DriftRequest;
import octa.drift.model.DriftResult;
import octa.drift.model.Severity;
import octa.drift.model.Skipped;
import octa.report.OutputFormat;
import octa.report.drift.DriftReport;
import octa.report.drift.DriftWords;
import octa.run.Run;
import octa.storage.Storage;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "--schema-drift",
        customSynopsis = "FOLDER",
        header = "Which files disagree about their columns?",
        description = "Group the Parquet, Arrow, ORC, Avro, CSV, JSON, Excel and SQLite files in a folder by their "
                + "columns, and explain each difference.",
        footer = "octa --schema-drift s3://acme-data/landing --recursive --fail-on breaking")
final class DriftAction extends Action {
    /** The values of {@code --fail-on}. */
    enum FailOn {
        ANY(Severity.COSMETIC),
        COMPATIBLE(Severity.COMPATIBLE),
        BREAKING(Severity.BREAKING);

        private final Severity least;

        FailOn(Severity least) {
            this.least = least;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(names = "--recursive", description = "Enter subfolders too.")
    boolean recursive;

    @Option(names = "--ignore-case", description = "Treat names that differ only in case as one column.")
    boolean ignoreCase;

    @Option(
            names = "--baseline",
            paramLabel = "FILE",
            description = "The expected columns: a data file or a saved schema. Default: those of most files.")
    @Nullable
    String baseline;

    @Option(
            names = "--save-schema",
            paramLabel = "FILE",
            description = "Write the expected columns, for use as a baseline.")
    @Nullable
    String saveSchema;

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
    private final Console console;

    DriftAction(SchemaDrift drift, SavedSchemas schemas, Storage storage, Console console) {
        this.schemas = schemas;
        this.drift = drift;
        this.storage = storage;
        this.console = console;
    }

    @Override
    Exit run() {
        DriftRequest request = request();
        OutputFormat format = reports.format.forOutput(console.out());
        Consumer<DriftResult> report = DriftReport.of(format, reports.limit(), console.out(), console.style());
        Run run = console.newRun();
        SchemaFile saved = saveSchema == null ? null : new SchemaFile(storage.admit(saveSchema, ACCESS), schemas, run);
        DriftResult result = console.withProgress(run, () -> drift.scan(request, ACCESS, run));
        // Before the report, which a closed pipe may cut short.
        if (saved != null && result.expected() != null) {
            saved.write(result.expected());
        } else if (saved != null) {
            console.error(saveSchema + " was not written, since no file gave columns");
        }
        report.accept(result);
        List<Skipped> unread =
                result.skipped().stream().filter(file -> !file.harmless()).toList();
        console.conclude(
                format,
                unread.stream().map(file -> file.file() + ": " + file.reason()),
                unread.size(),
                DriftWords.summary(result));
        return Exit.of(result.complete(), result.hasDrift(failOn.least));
    }

    private DriftRequest request() {
        return new DriftRequest(
                oneOperand("FOLDER"),
                recursive,
                ignoreCase,
                reading.filter(),
                baseline,
                text.readAs,
                text.text(),
                reading.jobs);
    }
}
