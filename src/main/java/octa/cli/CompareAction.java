package octa.cli;

import java.util.ArrayList;
import java.util.List;
import octa.compare.FolderComparer;
import octa.compare.model.CompareRequest;
import octa.compare.model.Comparison;
import octa.compare.model.RowSelection;
import octa.config.Settings;
import octa.error.OctaException;
import octa.report.OutputFormat;
import octa.report.Words;
import octa.report.compare.CompareReport;
import octa.report.compare.CompareWords;
import octa.run.Run;
import octa.storage.filter.Filter;
import octa.storage.listing.ListOptions;
import picocli.CommandLine.Option;

/** {@code --compare-folders}. */
final class CompareAction implements Action {
    private static final int ERRORS_SHOWN = 20;

    @Option(
            names = "--compare-folders",
            description =
                    "Report which files are the same, different or missing. A FOLDER is a path, a snapshot, or an s3://, az://, gs://, sftp:// or davs:// location.")
    boolean chosen;

    @Option(
            names = "--status",
            paramLabel = "LIST",
            split = ",",
            hideParamSyntax = true,
            description = "Show only these of same, different, missing and error. The verdict stays.")
    List<String> statuses = new ArrayList<>();

    @Option(names = "--one-way", description = "Ask only whether all of the first folder is in the others.")
    boolean oneWay;

    @Option(names = "--no-recursive", description = "Compare the top level only.")
    boolean noRecursive;

    @Option(
            names = "--max-files",
            paramLabel = "N",
            converter = Counts.FromOne.class,
            description = "Files listed per folder. Default: the setting octa.compare.max-files.")
    int maxFiles;

    @Option(names = "--unlimited", description = "No file limit.")
    boolean unlimited;

    @Option(
            names = "--use-checksums",
            description = "Trust the checksums that S3, Azure and GCS keep, and download only where they do not agree.")
    boolean useChecksums;

    @Option(names = "--find-moves", description = "Pair missing files of equal content, between two folders.")
    boolean findMoves;

    @Override
    public Topic topic() {
        return new Topic(
                "Do these copies hold the same bytes?",
                List.of("--compare-folders FOLDER FOLDER [FOLDER...] [options]"),
                "--compare-folders ./exports s3://acme-data/exports --exclude '*.tmp'",
                List.of("--format", "--include", "--exclude", "--limit", "--jobs"));
    }

    @Override
    public Exit run(Call call) {
        Console console = call.console();
        CompareRequest request = request(call);
        CompareReport report = CompareReport.of(call.format(), console.out(), console.style());
        Run run = console.newRun();
        FolderComparer comparer = call.beans().get(FolderComparer.class);
        Comparison result = console.withProgress(run, () -> comparer.compare(request, Call.REACH, run, report));
        report.finish(result, run.warnings());
        console.out().flush();
        if (call.format() != OutputFormat.TABLE || !console.out().isTerminal()) {
            printErrors(result.errors(), console);
        }
        console.summary(CompareWords.verdict(result) + ": " + CompareWords.counts(result) + "; read "
                + Words.size(result.summary().bytesRead()));
        return Exit.of(result.complete(), result.anyDifference());
    }

    private CompareRequest request(Call call) {
        if (unlimited && maxFiles > 0) {
            throw new OctaException("--unlimited and --max-files contradict each other; give one");
        }
        SharedOptions shared = call.shared();
        RowSelection rows = CompareReport.selection(call.format(), statuses, shared.limit);
        int setting = call.beans().get(Settings.class).maxFiles();
        return new CompareRequest(
                call.operands(),
                Filter.of(shared.include, shared.exclude),
                CompareRequest.options(!noRecursive, oneWay, useChecksums, findMoves),
                unlimited ? ListOptions.UNLIMITED : maxFiles > 0 ? maxFiles : setting,
                rows,
                shared.jobs);
    }

    private static void printErrors(List<Comparison.Failure> errors, Console console) {
        errors.stream()
                .limit(ERRORS_SHOWN)
                .forEach(error -> console.error(error.folder() + "/" + error.path() + ": " + error.reason()));
        if (errors.size() > ERRORS_SHOWN) {
            console.error(Words.number(errors.size() - ERRORS_SHOWN)
                    + " more paths could not be read; -f json lists them all");
        }
    }
}
