package octa.cli;

import java.util.ArrayList;
import java.util.List;
import octa.cli.option.CompareOptions;
import octa.cli.option.ReportOptions;
import octa.cli.terminal.Console;
import octa.compare.FolderComparer;
import octa.compare.model.CompareRequest;
import octa.compare.model.Comparison;
import octa.config.Settings;
import octa.report.OutputFormat;
import octa.report.Words;
import octa.report.compare.CompareReport;
import octa.report.compare.CompareWords;
import octa.run.Run;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "--compare-folders",
        customSynopsis = "FOLDER FOLDER...",
        header = "Do these copies hold the same bytes?",
        description = "Report which files are the same, different or missing. A FOLDER is a path, a snapshot, or an "
                + "s3://, az://, gs://, sftp:// or davs:// location.",
        footer = "octa --compare-folders ./exports s3://acme-data/exports --exclude '*.tmp'")
final class CompareAction extends Action {
    @Mixin
    CompareOptions options = new CompareOptions();

    @Option(
            names = "--status",
            paramLabel = "LIST",
            split = ",",
            description = "Show only these of same, different, missing and error. The verdict stays.")
    List<String> statuses = new ArrayList<>();

    @Mixin
    ReportOptions reports = new ReportOptions();

    private final FolderComparer comparer;
    private final Settings settings;
    private final Console console;

    CompareAction(FolderComparer comparer, Settings settings, Console console) {
        this.comparer = comparer;
        this.settings = settings;
        this.console = console;
    }

    @Override
    Exit run() {
        OutputFormat format = reports.format.forOutput(console.out());
        CompareRequest request = options.request(
                operands,
                CompareReport.selection(format, statuses, reports.limit().orElse(0)),
                settings);
        CompareReport report = CompareReport.of(format, console.out(), console.style());
        Run run = console.newRun();
        Comparison result = console.withProgress(run, () -> comparer.compare(request, ACCESS, run, report));
        report.finish(result, run.warnings());
        console.conclude(
                format,
                result.errors().stream().map(error -> error.folder() + "/" + error.path() + ": " + error.reason()),
                result.errors().size(),
                CompareWords.verdict(result) + ": " + CompareWords.counts(result) + "; read "
                        + Words.size(result.summary().bytesRead()));
        return Exit.of(result.complete(), result.anyDifference());
    }
}
