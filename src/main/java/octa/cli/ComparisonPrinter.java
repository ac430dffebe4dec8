package octa.cli;

import jakarta.inject.Singleton;
import java.util.List;
import java.util.stream.Stream;
import octa.cli.option.Reports;
import octa.cli.option.RowOptions;
import octa.cli.terminal.Console;
import octa.compare.model.Comparison;
import octa.compare.model.RowSelection;
import octa.compare.model.RowSink;
import octa.report.Output;
import octa.report.compare.CompareReport;
import octa.report.compare.CompareReports;
import octa.report.compare.CompareWords;
import octa.run.Run;

/** Runs a comparison into its reports. One that stops early still finishes them, and says how far it came. */
@Singleton
final class ComparisonPrinter {
    interface Work {
        Comparison run(RowSelection rows, Run run, RowSink sink);
    }

    private final Reports.Opener opener;
    private final Console console;

    ComparisonPrinter(Reports.Opener opener, Console console) {
        this.opener = opener;
        this.console = console;
    }

    /** {@code inputs} are the folders and files that no report may overwrite or lie in. */
    Exit print(RowOptions options, Stream<String> inputs, Work work) {
        try (Reports reports = opener.open(options.reports, inputs)) {
            var sink = new CompareReports(
                    Stream.concat(reports.files().stream(), Stream.of(reports.stdout()))
                            .toList(),
                    options.statuses,
                    options.reports.limit().orElse(0));
            Run run = console.newRun();
            Comparison result;
            try {
                result = console.withProgress(run, () -> work.run(sink.selection(), run, sink));
            } catch (RuntimeException | Error e) {
                if (sink.partial().isEmpty()) {
                    throw e;
                }
                finish(sink, sink.partial().get(), run, reports);
                if (e instanceof Output.ClosedPipeException) {
                    throw e;
                }
                console.stopped(e, CompareWords.howFar(sink.partial().get()).orElseThrow());
                return Exit.TROUBLE;
            }
            finish(sink, result, run, reports);
            console.conclude(
                    reports.stdout().format(),
                    result.errors().stream().map(error -> error.folder() + "/" + error.path() + ": " + error.reason()),
                    result.errorCount(),
                    CompareWords.summary(result));
            return Exit.of(result.complete(), result.anyDifference());
        }
    }

    private void finish(CompareReports sink, Comparison result, Run run, Reports reports) {
        List<CompareReport> all = sink.reports();
        all.subList(0, all.size() - 1).forEach(file -> file.finish(result, run.warnings()));
        reports.commitFiles();
        all.getLast().finish(result, run.warnings());
        console.out().flush();
    }
}
