package octa.cli;

import octa.cli.option.LinksOption;
import octa.cli.option.ReadingOptions;
import octa.cli.terminal.Console;
import octa.error.OctaException;
import octa.manifest.snapshot.SnapshotRequest;
import octa.manifest.snapshot.SnapshotTaker;
import octa.report.Words;
import octa.run.Run;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "--snapshot",
        customSynopsis = "FOLDER --output FILE",
        header = "Record a folder, to compare it later.",
        description =
                "Write the path, size, time and hash of every file. The snapshot can then stand for the folder in "
                        + "a comparison.",
        footer = "octa --snapshot dist --output release-1.4.octa")
final class SnapshotAction extends Action {
    @Option(names = "--output", paramLabel = "FILE", description = "The local file to write, or - for stdout.")
    @Nullable
    String output;

    @Option(names = "--overwrite", description = "Replace FILE if it is a snapshot.")
    boolean overwrite;

    @Mixin
    LinksOption links = new LinksOption();

    @Mixin
    ReadingOptions reading = new ReadingOptions();

    private final SnapshotTaker taker;
    private final Console console;

    SnapshotAction(SnapshotTaker taker, Console console) {
        this.taker = taker;
        this.console = console;
    }

    @Override
    Exit run() {
        String folder = oneOperand("FOLDER");
        if (output == null) {
            throw new OctaException("--snapshot needs --output FILE");
        }
        boolean toStdout = output.equals("-");
        var request = new SnapshotRequest(
                folder,
                toStdout ? "stdout" : output,
                overwrite,
                reading.include,
                reading.excludeWithDepth(),
                links.mode(),
                reading.jobs);
        Run run = console.newRun();
        SnapshotTaker.Taken taken = console.withProgress(
                run,
                () -> toStdout
                        ? taker.take(request, ACCESS, run, console.out().stream())
                        : taker.take(request, ACCESS, run));
        console.out().flush();
        console.summary("Recorded " + Words.count(taken.fileCount(), "file") + " (" + Words.size(taken.totalBytes())
                + ") to " + taken.output());
        return Exit.OK;
    }
}
