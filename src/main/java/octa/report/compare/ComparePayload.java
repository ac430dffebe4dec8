package octa.report.compare;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;
import java.util.function.Function;
import octa.compare.model.CompareScope;
import octa.compare.model.Comparison;
import octa.compare.model.Continuation;
import octa.report.Cell;
import octa.run.Warning;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/** The answer of {@code compare_folders}, and of {@code -f json}. Its names and their order are a public contract. */
@RegisterForReflection(
        targets = {
            ComparePayload.class,
            Cell.class,
            CompareColumns.Definition.class,
            Warning.class,
            PropertyNamingStrategies.SnakeCaseStrategy.class
        })
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
public record ComparePayload(
        List<CompareColumns.Definition> schema,
        List<List<Cell>> rows,
        long rowCount,
        boolean truncated,
        long totalRowsAvailable,
        boolean cellTruncated,
        boolean anyDifference,
        List<String> truncatedFolders,
        boolean identical,
        boolean complete,
        Summary summary,
        List<Subfolder> byFolder,
        List<Compared> folders,
        List<Failure> errors,
        long errorCount,
        List<Warning> warnings,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<Move> moves,
        CompareScope scope,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String nextAfter,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String stopped) {
    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    public record Summary(
            long same,
            long different,
            long missing,
            long error,
            long extra,
            long bytesRead,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Long byChecksum,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Long bytesFetched,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Long fromJournal) {}

    public record Subfolder(String folder, long same, long different, long missing, long error) {}

    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    public record Compared(
            String label,
            String location,
            long fileCount,
            long missingCount,
            String kind,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String algorithm) {}

    public record Failure(String folder, String path, StorageException.Code code, String reason) {}

    public record Move(String from, String to, long size) {}

    /** The rows of a payload. {@code count} is more than there are {@code cells} when they are written elsewhere. */
    record Rows(
            List<List<Cell>> cells,
            long count,
            boolean cellTruncated,
            @Nullable EntryPath nextAfter) {}

    /** Takes at most {@code most} items of each of the result's lists. */
    static ComparePayload of(Comparison result, Rows rows, List<Warning> warnings, int most) {
        Comparison.Summary summary = result.summary();
        Comparison.Counts counts = summary.rows();
        return new ComparePayload(
                new CompareColumns(result.labels()).definitions(),
                rows.cells(),
                rows.count(),
                rows.count() < result.rowsAvailable(),
                result.rowsAvailable(),
                rows.cellTruncated(),
                result.anyDifference(),
                result.truncatedFolders(),
                result.identical(),
                result.complete(),
                new Summary(
                        counts.same(),
                        counts.different(),
                        counts.missing(),
                        counts.error(),
                        summary.extra(),
                        summary.bytesRead(),
                        summary.byChecksum(),
                        summary.checksums() == null ? null : summary.checksums().bytesFetched(),
                        summary.fromJournal() == null
                                ? null
                                : summary.fromJournal().rows()),
                first(
                        most,
                        result.byFolder(),
                        folder -> new Subfolder(
                                folder.name(),
                                folder.rows().same(),
                                folder.rows().different(),
                                folder.rows().missing(),
                                folder.rows().error())),
                result.folders().stream()
                        .map(folder -> new Compared(
                                folder.label(),
                                folder.location(),
                                folder.fileCount(),
                                folder.missingCount(),
                                folder.kind(),
                                folder.algorithm()))
                        .toList(),
                first(
                        most,
                        result.errors(),
                        error -> new Failure(error.folder(), error.path().toString(), error.code(), error.reason())),
                result.errorCount(),
                warnings,
                result.moves() == null
                        ? null
                        : first(
                                most,
                                result.moves(),
                                move -> new Move(
                                        move.from().toString(), move.to().toString(), move.size())),
                result.scope(),
                rows.nextAfter() == null ? null : Continuation.of(rows.nextAfter()),
                CompareWords.howFar(result).orElse(null));
    }

    private static <T, R> List<R> first(int most, List<T> items, Function<T, R> convert) {
        return items.stream().limit(most).map(convert).toList();
    }
}
