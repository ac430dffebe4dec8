package octa.mcp;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import io.quarkiverse.mcp.server.Cancellation;
import io.quarkiverse.mcp.server.Progress;
import io.quarkiverse.mcp.server.Tool;
import io.quarkiverse.mcp.server.ToolArg;
import io.quarkiverse.mcp.server.ToolGuardrails;
import jakarta.inject.Singleton;
import java.util.List;
import octa.manifest.snapshot.SnapshotRequest;
import octa.manifest.snapshot.SnapshotTaker;
import octa.run.Warning;
import octa.storage.listing.LinkMode;
import org.jspecify.annotations.Nullable;

/** {@code snapshot_folder}, the one tool that writes. */
@Singleton
final class SnapshotTool {
    private static final String DESCRIPTION = """
            Record a folder in a local snapshot file: the path, size, time and BLAKE3 hash of every file. Use it before a \
            folder changes or goes away; later, pass the file to compare_folders in place of the folder. All of the \
            folder is read.

            A snapshot is complete or it is not written: one unreadable file fails the call. The answer gives the file's \
            absolute path and how many files and bytes it records; `warnings` names anything that was left out.""";

    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    public record Payload(
            String output,
            long fileCount,
            long totalBytes,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Warning> warnings) {}

    private final SnapshotTaker taker;
    private final Policy policy;

    SnapshotTool(SnapshotTaker taker, Policy policy) {
        this.taker = taker;
        this.policy = policy;
    }

    @Tool(
            name = "snapshot_folder",
            description = DESCRIPTION,
            structuredContent = true,
            annotations =
                    @Tool.Annotations(
                            title = "Snapshot a folder",
                            readOnlyHint = false,
                            destructiveHint = true,
                            idempotentHint = false,
                            openWorldHint = true))
    @ToolGuardrails(input = ArgumentCheck.class)
    Payload snapshot(
            @ToolArg(description = "The folder to record. " + ArgumentSchemas.REACH) String folder,
            @ToolArg(description = "The local file to write.") String output,
            @ToolArg(
                            defaultValue = "false",
                            description = "Replace output if it is a snapshot. No other file is ever replaced.")
                    boolean overwrite,
            @ToolArg(required = false, description = ToolCall.INCLUDE) @Nullable List<String> include,
            @ToolArg(required = false, description = ToolCall.EXCLUDE) @Nullable List<String> exclude,
            @ToolArg(defaultValue = "follow", description = CompareTool.LINKS) String links,
            Progress progress,
            Cancellation cancellation) {
        return ToolCall.run(progress, cancellation, run -> {
            var request = new SnapshotRequest(
                    folder,
                    output,
                    overwrite,
                    ToolCall.orNone(include),
                    ToolCall.orNone(exclude),
                    LinkMode.parse(links),
                    0);
            SnapshotTaker.Taken taken = taker.take(request, policy.access(), run);
            return new Payload(taken.output(), taken.fileCount(), taken.totalBytes(), run.warnings());
        });
    }
}
