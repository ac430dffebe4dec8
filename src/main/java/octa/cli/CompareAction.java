package octa.cli;

import java.util.List;
import java.util.stream.Stream;
import octa.cli.option.CompareOptions;
import octa.cli.option.Counts;
import octa.cli.option.RowOptions;
import octa.cli.terminal.Console;
import octa.compare.FolderComparer;
import octa.compare.model.CompareRequest;
import octa.compare.model.RowSelection;
import octa.compare.model.Status;
import octa.config.Settings;
import octa.error.OctaException;
import octa.report.OutputFormat;
import octa.report.Words;
import octa.report.compare.CompareReport;
import octa.run.Run;
import octa.shard.Plan;
import octa.shard.Planner;
import octa.shard.ShardFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "--compare-folders",
        customSynopsis = "FOLDER FOLDER...",
        header = "Do these copies hold the same bytes?",
        description = "Report which files are the same, different or missing. A FOLDER is a path, or an s3://, az://, "
                + "gs://, sftp:// or davs:// location. A snapshot, a checksum list or an archive can stand for one.",
        footer = "octa --compare-folders ./exports s3://acme-data/exports --exclude '*.tmp'")
final class CompareAction extends Action {
    @Mixin
    CompareOptions options = new CompareOptions();

    @Mixin
    RowOptions shown = new RowOptions();

    @Option(
            names = "--plan",
            paramLabel = "N",
            converter = Counts.FromOne.class,
            description = "Read no file, and print a plan of N shards for --run-shard and --merge-shards.")
    int shards;

    private final Planner planner;
    private final ShardFiles shardFiles;
    private final Console console;
    private final FolderComparer comparer;
    private final Settings settings;
    private final ComparisonPrinter printer;

    CompareAction(
            FolderComparer comparer,
            Settings settings,
            ComparisonPrinter printer,
            Planner planner,
            ShardFiles shardFiles,
            Console console) {
        this.planner = planner;
        this.shardFiles = shardFiles;
        this.console = console;
        this.comparer = comparer;
        this.settings = settings;
        this.printer = printer;
    }

    @Override
    List<OutputFormat> formats() {
        return CompareReport.FORMATS;
    }

    @Override
    Exit run() {
        if (shards > 0) {
            return plan();
        }
        return printer.print(
                shown,
                Stream.concat(operands.stream(), options.inputs()),
                (rows, run, sink) -> comparer.compare(options.request(operands, rows, settings), ACCESS, run, sink));
    }

    private Exit plan() {
        if (shown.reports.namesOutput()) {
            throw new OctaException("a plan is always JSON; give --format and --report to --merge-shards");
        }
        var rows = new RowSelection(
                Status.parse(shown.statuses), shown.reports.limit().orElse(0), true);
        CompareRequest request = options.requestForPlan(operands, rows, settings);
        Run run = console.newRun();
        Plan plan = console.withProgress(run, () -> planner.plan(request, shown.statuses, shards, ACCESS, run));
        console.out().write(shardFiles.write(plan));
        console.out().write('\n');
        console.out().flush();
        console.summary(Words.count(shards, "shard") + " will read " + (request.usesChecksums() ? "at most " : "")
                + Words.count(plan.files(), "file") + " (" + Words.size(plan.bytes()) + "); planned");
        return Exit.OK;
    }
}
