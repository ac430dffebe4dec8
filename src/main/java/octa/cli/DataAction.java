package octa.cli;

import java.util.ArrayList;
import java.util.List;
import octa.cli.option.ReadingOptions;
import octa.cli.option.ReportOptions;
import octa.cli.option.Reports;
import octa.cli.option.TextOptions;
import octa.cli.terminal.Console;
import octa.data.DataComparer;
import octa.data.model.DataRequest;
import octa.data.model.DataResult;
import octa.data.model.SkippedPart;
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
                + "folder of parts, or a Delta or Iceberg table.",
        footer = "octa --compare-data exports/orders.csv s3://acme-data/orders --key id")
final class DataAction extends Action {
    private static final int EXAMPLES = 100;

    @Option(
            names = "--key",
            paramLabel = "COLUMNS",
            split = ",",
            hideParamSyntax = true,
            description = "The columns that identify a row, with commas between them. Shows the cells that changed.")
    List<String> key = new ArrayList<>();

    @Option(
            names = "--tolerance",
            paramLabel = "X",
            description = "Take floats as equal within this relative difference, such as 1e-9. Needs --key.")
    @Nullable
    Double tolerance;

    @Option(
            names = "--ignore-column",
            paramLabel = "NAME",
            description = "Leave a column out of the comparison. Repeatable.")
    List<String> ignoreColumns = new ArrayList<>();

    @Option(names = "--per", paramLabel = "UNIT", description = "Give a verdict for each file, or for each folder.")
    DataRequest.@Nullable Per per;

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
        try (Reports reports = opener.open(reportOptions, operands.stream())) {
            OutputFormat format = reports.stdout().format();

            DataRequest request = request(reportOptions.limit().orElse(EXAMPLES));
            Run run = console.newRun();
            DataResult result = console.withProgress(run, () -> comparer.compare(request, ACCESS, run));
            reports.write(to -> DataReport.write(result, reportOptions.limit(), to));
            List<SkippedPart> unread = DataWords.unread(result.whole());
            console.conclude(format, unread.stream().map(DataWords::skipped), unread.size(), DataWords.summary(result));
            return Exit.of(result.complete(), result.differs());
        }
    }

    private DataRequest request(int limit) {
        return new DataRequest(
                operands,
                key,
                tolerance,
                ignoreColumns,
                per,
                reading.include,
                reading.excludeWithDepth(),
                text.readAs,
                text.text(),
                limit == 0 ? Integer.MAX_VALUE : limit,
                reading.jobs);
    }
}
