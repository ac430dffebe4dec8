package octa.cli;

import java.nio.file.Path;
import octa.cli.option.Counts;
import octa.cli.option.JournalOption;
import octa.cli.terminal.Console;
import octa.compare.model.Comparison;
import octa.error.OctaException;
import octa.report.Words;
import octa.run.Run;
import octa.shard.ShardFiles;
import octa.shard.ShardRunner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "--run-shard",
        customSynopsis = "PLAN K",
        header = "Run one shard of a planned comparison.",
        description = "Compare shard K, counted from 0, of a plan from --compare-folders --plan, and write its part to "
                + "stdout. It exits 0 once the part is whole, whatever it found.",
        footer = "octa --run-shard plan.json 0 > part-0")
final class RunShardAction extends Action {
    @Mixin
    JournalOption journal = new JournalOption();

    @Option(
            names = "--jobs",
            paramLabel = "N",
            converter = Counts.FromOne.class,
            description = "Files read at once. Default: as planned.")
    int jobs;

    private final ShardRunner runner;
    private final ShardFiles files;
    private final Console console;

    RunShardAction(ShardRunner runner, ShardFiles files, Console console) {
        this.runner = runner;
        this.files = files;
        this.console = console;
    }

    @Override
    Exit run() {
        if (operands.size() != 2 || !operands.getLast().matches("[0-9]{1,9}")) {
            throw new OctaException(
                    "--run-shard takes a PLAN and a shard's number, as in: octa --run-shard plan.json 0");
        }
        var shard = new ShardRunner.Shard(
                files.readPlan(Path.of(operands.getFirst())),
                Integer.parseInt(operands.getLast()),
                jobs,
                journal.file());
        Run run = console.newRun();
        Comparison result = console.withProgress(run, () -> runner.run(shard, ACCESS, run, console.out()::write));
        console.out().flush();
        console.summary("Shard " + shard.number() + " settled "
                + Words.count(result.summary().rows().total(), "path") + ", "
                + Words.number(result.summary().rows().notSame()) + " of them not the same,");
        return Exit.OK;
    }
}
