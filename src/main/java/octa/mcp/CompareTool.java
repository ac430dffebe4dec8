package octa.mcp;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.quarkiverse.mcp.server.Cancellation;
import io.quarkiverse.mcp.server.Progress;
import io.quarkiverse.mcp.server.Tool;
import io.quarkiverse.mcp.server.ToolArg;
import io.quarkiverse.mcp.server.ToolGuardrails;
import jakarta.inject.Singleton;
import java.util.List;
import octa.compare.FolderComparer;
import octa.compare.model.CompareRequest;
import octa.compare.model.Comparison;
import octa.compare.model.Continuation;
import octa.compare.model.RowSelection;
import octa.compare.model.Status;
import octa.config.Settings;
import octa.report.Budget;
import octa.report.compare.CompareAnswer;
import octa.report.compare.ComparePayload;
import octa.storage.filter.Filter;
import octa.storage.filter.PathList;
import octa.storage.filter.PathRange;
import octa.storage.listing.LinkMode;
import octa.storage.listing.ListOptions;
import org.jspecify.annotations.Nullable;

/** {@code compare_folders}. */
@Singleton
final class CompareTool {
    private static final String DESCRIPTION = """
            Compare two or more folders file by file, by their bytes. Use it to verify a copy, backup, upload or migration, \
            or to find what changed between two exports. Folders may be local or remote, in any mix; a snapshot, a \
            checksum list or a zip or tar archive can stand for one.

            Read `identical` first: it alone means that the copies match. `any_difference: false` does not, because the check \
            may be incomplete. If `complete` is false, see `errors`, `truncated_folders` and `warnings`, and do not report a match.

            Each row is one path; `schema` names the cells. Status: same; different (two copies differ); missing (a folder \
            lacks it, and the others agree); error (could not be established). `summary` and `by_folder` count every row, even \
            when `rows` is cut; same rows are cut first. A hash (BLAKE3) is given only where another copy has the same size. \
            For just the problems, pass status: ["different", "missing", "error"].""";

    static final String LINKS = "Symbolic links: follow them, compare their targets as text, or skip them.";

    private final FolderComparer comparer;
    private final Settings settings;
    private final Policy policy;
    private final ObjectMapper json;

    CompareTool(FolderComparer comparer, Settings settings, Policy policy, ObjectMapper json) {
        this.comparer = comparer;
        this.settings = settings;
        this.policy = policy;
        this.json = json;
    }

    @Tool(
            name = "compare_folders",
            description = DESCRIPTION,
            structuredContent = true,
            annotations =
                    @Tool.Annotations(
                            title = "Compare folders",
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = true))
    @ToolGuardrails(input = ArgumentCheck.class)
    ComparePayload compare(
            @ToolArg(description = "Two or more folders, or files that stand for one. " + ArgumentSchemas.REACH)
                    List<String> folders,
            @ToolArg(defaultValue = "true", description = "Include subfolders.") boolean recursive,
            @ToolArg(
                            required = false,
                            description =
                                    "Most rows to return; 0 returns all, however large. Default: the server's row limit.")
                    @Nullable
                    Integer limit,
            @ToolArg(
                            defaultValue = "false",
                            description = "List every file, past the server's file limit for a folder.")
                    boolean unlimited,
            @ToolArg(
                            required = false,
                            description =
                                    "Return only rows with these of same, different, missing and error. The verdict stays.")
                    @Nullable
                    List<String> status,
            @ToolArg(
                            name = "one_way",
                            defaultValue = "false",
                            description = "Ask only whether all of the first folder is in the others.")
                    boolean oneWay,
            @ToolArg(required = false, description = ToolCall.INCLUDE) @Nullable List<String> include,
            @ToolArg(required = false, description = ToolCall.EXCLUDE) @Nullable List<String> exclude,
            @ToolArg(
                            name = "use_checksums",
                            defaultValue = "false",
                            description = "Trust the checksums that S3, Azure and GCS keep, to save the download.")
                    boolean useChecksums,
            @ToolArg(
                            name = "find_moves",
                            defaultValue = "false",
                            description = "With two folders: pair missing files of equal content, in `moves`.")
                    boolean findMoves,
            @ToolArg(
                            name = "no_download",
                            defaultValue = "false",
                            description =
                                    "As use_checksums, but a file that checksums cannot settle is an error (not-verified) and is not downloaded.")
                    boolean noDownload,
            @ToolArg(
                            required = false,
                            description =
                                    "Check only these literal paths, relative to the folders. One that no folder has is an error.")
                    @Nullable
                    List<String> files,
            @ToolArg(
                            required = false,
                            description =
                                    "The next_after of an earlier answer: continue from there, without reading earlier files.")
                    @Nullable
                    String after,
            @ToolArg(defaultValue = "follow", description = LINKS) String links,
            Progress progress,
            Cancellation cancellation) {
        return ToolCall.run(progress, cancellation, run -> {
            int rows = limit == null ? settings.mcp().rowLimit() : limit;
            var request = new CompareRequest(
                    folders,
                    Filter.of(ToolCall.orNone(include), ToolCall.orNone(exclude)),
                    CompareRequest.options(recursive, oneWay, useChecksums, noDownload, findMoves),
                    unlimited ? ListOptions.UNLIMITED : settings.maxFiles(),
                    new RowSelection(Status.parse(ToolCall.orNone(status)), rows, true),
                    0,
                    LinkMode.parse(links),
                    files == null ? null : PathList.of(files),
                    new PathRange(after == null || after.isEmpty() ? null : Continuation.parse(after), null),
                    null);
            var answer = new CompareAnswer(Budget.of(settings.mcp(), limit, json));
            Comparison result = comparer.compare(request, policy.access(), run, answer);
            return answer.payload(result, run.warnings());
        });
    }
}
