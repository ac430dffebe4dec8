package octa.cli;

import java.util.List;
import octa.error.OctaException;
import octa.manifest.snapshot.SnapshotRequest;
import octa.manifest.snapshot.SnapshotTaker;
import octa.report.Words;
import octa.run.Run;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --snapshot}. */
final class SnapshotAction implements Action {
    @Option(
            names = "--snapshot",
            description =
                    "Write the path, size, time and hash of every file. The snapshot can then stand for the folder in a comparison.")
    boolean chosen;

    @Option(names = "--output", paramLabel = "FILE", description = "The local file to write.")
    @Nullable
    String output;

    @Option(names = "--overwrite", description = "Replace FILE if it is a snapshot.")
    boolean overwrite;

    @Override
    public Topic topic() {
        return new Topic(
                "Record a folder, to compare it later",
                List.of("--snapshot FOLDER --output FILE [--overwrite]"),
                "--snapshot dist --output release-1.4.octa",
                List.of("--include", "--exclude", "--jobs"));
    }

    @Override
    public Exit run(Call call) {
        String folder = call.oneOperand("FOLDER");
        if (output == null) {
            throw new OctaException("--snapshot needs --output FILE");
        }
        SharedOptions shared = call.shared();
        var request = new SnapshotRequest(folder, output, overwrite, shared.include, shared.exclude, shared.jobs);
        SnapshotTaker taker = call.beans().get(SnapshotTaker.class);
        Run run = call.console().newRun();
        SnapshotTaker.Taken taken = call.console().withProgress(run, () -> taker.take(request, Call.REACH, run));
        call.console()
                .summary("Recorded " + Words.count(taken.fileCount(), "file") + " (" + Words.size(taken.totalBytes())
                        + ") to " + taken.output());
        return Exit.OK;
    }
}
