package octa.cli;

import java.util.List;
import java.util.stream.Stream;
import octa.cli.option.ReadingOptions;
import octa.cli.option.ReportOptions;
import octa.cli.option.Reports;
import octa.cli.option.RuleOptions;
import octa.cli.option.TextOptions;
import octa.cli.terminal.Console;
import octa.data.DataComparer;
import octa.data.model.DataRequest;
import octa.data.model.DataResult;
import octa.data.model.ExampleRows;
import octa.data.model.SkippedPart;
import octa.report.Destination;
import octa.report.OutputFormat;
import octa.report.data.DataReport;
import octa.report.data.DataWords;
import octa.run.Run;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "--compare-data",
        customSynopsis = "OLD NEW",
        header = "The bytes differ, but is the data the same?",
        description = "Compare the rows of two tables, whatever their order, files and formats. Each is a data file, a "
                + "folder of parts, a Delta or Iceberg table, or a table in PostgreSQL, MySQL or MariaDB.",
        footer = "octa --compare-data exports/orders.csv s3://acme-data/orders --key id")
final class DataAction extends Action {
    @Mixin
    RuleOptions rules = new RuleOptions();

    @Option(
            names = "--old-version",
            paramLabel = "V",
            description =
                    "Read OLD at a Delta version, an Iceberg snapshot id, tag or branch, or a time. NEW may then be the same table.")
    @Nullable
    String oldVersion;

    @Option(names = "--new-version", paramLabel = "V", description = "The same for NEW.")
    @Nullable
    String newVersion;

    @Option(names = "--per", paramLabel = "UNIT", description = "Give a verdict for each file, folder or table.")
    DataRequest.@Nullable Per per;

    @Option(names = "--plain-files", description = "Read every file, also in a folder that a table's log governs.")
    boolean plainFiles;

    @Mixin
    TextOptions text = new TextOptions();

    @Mixin
    ReadingOptions reading = new ReadingOptions();

    @Mixin
    ReportOptions reportOptions = new ReportOptions();

    private final DataComparer comparer;
    private final Reports.Opener opener;
    private final Console console;

    DataAction(DataComparer comparer, Reports.Opener opener, Console console) {
        this.comparer = comparer;
        this.opener = opener;
        this.console = console;
    }

    @Override
    List<OutputFormat> formats() {
        return DataReport.FORMATS;
    }

    @Override
    Exit run() {
        try (Reports reports =
                opener.openForRows(reportOptions, Stream.concat(operands.stream(), Stream.of(rules.file)))) {
            Destination stdout = reports.stdout();
            boolean allRows = most(stdout, false) == ExampleRows.ALL
                    || reports.files().stream().anyMatch(file -> most(file, true) == ExampleRows.ALL);
            DataRequest request = request(allRows);
            List<String> arguments =
                    spec().root().commandLine().getParseResult().originalArgs();
            Run run = console.newRun();
            try (DataResult result = console.withProgress(run, () -> comparer.compare(request, ACCESS, run))) {
                reports.write(to -> DataReport.write(
                        result,
                        most(to, !to.equals(stdout)),
                        reportOptions.limit().isPresent(),
                        arguments,
                        to));
                List<SkippedPart> unread = DataWords.unread(result.whole());
                console.conclude(
                        stdout.format(),
                        unread.stream().map(DataWords::skipped),
                        unread.size(),
                        DataWords.lastLine(result));
                return Exit.of(result.complete(), result.differs());
            }
        }
    }

    /** How many of a table's rows go to one place. */
    private int most(Destination to, boolean isFile) {
        int limit =
                reportOptions.limit().orElse(DataReport.takesAllRows(to.format(), isFile) ? 0 : DataRequest.EXAMPLES);
        return limit == 0 ? ExampleRows.ALL : limit;
    }

    private DataRequest request(boolean allRows) {
        int limit = reportOptions.limit().orElse(0);
        return new DataRequest(
                operands,
                oldVersion,
                newVersion,
                rules.stated(),
                rules.file,
                per,
                plainFiles,
                reading.include,
                reading.excludeWithDepth(),
                text.readAs,
                text.text(),
                limit > 0 ? limit : allRows ? DataReport.ROWS_ON_A_PAGE : DataRequest.EXAMPLES,
                allRows,
                reading.jobs);
    }
}
