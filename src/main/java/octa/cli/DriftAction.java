package octa.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.function.Consumer;
import octa.drift.SchemaDrift;
import octa.drift.baseline.SchemaFile;
import octa.drift.model.DriftRequest;
import octa.drift.model.DriftResult;
import octa.drift.model.Severity;
import octa.drift.model.Skipped;
import octa.report.OutputFormat;
import octa.report.Words;
import octa.report.drift.DriftReport;
import octa.report.drift.DriftWords;
import octa.run.Run;
import octa.storage.Storage;
import octa.storage.filter.Filter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --schema-drift}. */
final class DriftAction implements Action {
    private static final int ERRORS_SHOWN = 20;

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

    @Option(
            names = "--schema-drift",
            description =
                    "Group the Parquet, Arrow, ORC, Avro, CSV, JSON, Excel and SQLite files in a folder by their columns, and explain each difference.")
    boolean chosen;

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

    @Option(
            names = "--read-as",
            paramLabel = "EXT",
            description = "The format of files with no known extension, such as csv.")
    @Nullable
    String readAs;

    @Option(
            names = "--delimiter",
            paramLabel = "C",
            description = "The delimiter of text tables; \\t is a tab. Default: detected.")
    @Nullable
    String delimiter;

    @Option(names = "--no-header", description = "Text tables have no header row.")
    boolean noHeader;

    @Option(
            names = "--null-value",
            paramLabel = "TEXT",
            description = "A cell that stands for no value, such as NA. Repeatable.")
    List<String> nullValues = new ArrayList<>();

    @Override
    public Topic topic() {
        return new Topic(
                "Which data files disagree about their columns?",
                List.of("--schema-drift FOLDER [options]"),
                "--schema-drift s3://acme-data/landing --recursive --fail-on breaking",
                List.of("--format", "--include", "--exclude", "--limit", "--jobs"));
    }

    @Override
    public Exit run(Call call) {
        Console console = call.console();
        DriftRequest request = request(call);
        boolean limited = call.commandLine().getParseResult().hasMatchedOption("--limit");
        Consumer<DriftResult> report = DriftReport.of(
                call.format(),
                limited ? OptionalInt.of(call.shared().limit) : OptionalInt.empty(),
                console.out(),
                console.style());
        Run run = console.newRun();
        SchemaFile saved = saveSchema == null
                ? null
                : new SchemaFile(call.beans().get(Storage.class).admit(saveSchema, Call.REACH), run);
        SchemaDrift drift = call.beans().get(SchemaDrift.class);
        DriftResult result = console.withProgress(run, () -> drift.scan(request, Call.REACH, run));
        // Before the report, which a closed pipe may cut short.
        if (saved != null && result.expected() != null) {
            saved.write(result.expected());
        } else if (saved != null) {
            console.error(saveSchema + " was not written, since no file gave columns");
        }
        report.accept(result);
        console.out().flush();
        if (call.format() != OutputFormat.TABLE || !console.out().isTerminal()) {
            printUnread(result, console);
        }
        console.summary(DriftWords.summary(result));
        return Exit.of(result.complete(), result.hasDrift(failOn.least));
    }

    private DriftRequest request(Call call) {
        SharedOptions shared = call.shared();
        return new DriftRequest(
                call.oneOperand("FOLDER"),
                recursive,
                ignoreCase,
                Filter.of(shared.include, shared.exclude),
                baseline,
                readAs,
                DriftRequest.Text.of(delimiter, !noHeader, nullValues),
                shared.jobs);
    }

    private static void printUnread(DriftResult result, Console console) {
        List<Skipped> unread =
                result.skipped().stream().filter(file -> !file.harmless()).toList();
        unread.stream().limit(ERRORS_SHOWN).forEach(file -> console.error(file.file() + ": " + file.reason()));
        if (unread.size() > ERRORS_SHOWN) {
            console.error(Words.number(unread.size() - ERRORS_SHOWN)
                    + " more files could not be read; -f json lists them all");
        }
    }
}
