package octa.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import octa.cli.option.RowOptions;
import octa.error.OctaException;
import octa.report.OutputFormat;
import octa.report.compare.CompareReport;
import octa.shard.Plan;
import octa.shard.ShardFiles;
import octa.shard.ShardMerger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "--merge-shards",
        customSynopsis = "PLAN PART...",
        header = "Merge the shards of a planned comparison.",
        description = "Give the rows, counts and exit code of one comparison, from the parts that --run-shard wrote.",
        footer = "octa --merge-shards plan.json part-* --report result.html")
final class MergeShardsAction extends Action {
    @Mixin
    RowOptions shown = new RowOptions();

    private final ShardMerger merger;
    private final ShardFiles files;
    private final ComparisonPrinter printer;

    MergeShardsAction(ShardMerger merger, ShardFiles files, ComparisonPrinter printer) {
        this.merger = merger;
        this.files = files;
        this.printer = printer;
    }

    @Override
    List<OutputFormat> formats() {
        return CompareReport.FORMATS;
    }

    @Override
    Exit run() {
        if (operands.isEmpty()) {
            throw new OctaException(
                    "--merge-shards takes a PLAN and its parts, as in: octa --merge-shards plan.json part-*");
        }
        Plan plan = files.readPlan(Path.of(operands.getFirst()));
        List<Path> parts = operands.stream().skip(1).map(Path::of).toList();
        if (plan.options().limit() > 0) {
            if (!shown.statuses.isEmpty() || shown.reports.limit().isPresent()) {
                throw new OctaException(
                        "the plan has a --limit, so its parts lack the rows for another --status or --limit");
            }
            shown.reports.limitTo(plan.options().limit());
        }
        if (shown.statuses.isEmpty()) {
            shown.statuses = plan.options().status();
        }
        return printer.print(
                shown,
                Stream.concat(operands.stream(), plan.locations().stream()),
                (rows, run, sink) -> merger.merge(plan, parts, rows, run, sink));
    }
}
