package octa.shard;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import octa.compare.RowSelector;
import octa.compare.SubfolderRanking;
import octa.compare.model.CompareRequest;
import octa.compare.model.Comparison;
import octa.compare.model.Comparison.ByChecksum;
import octa.compare.model.Comparison.Compared;
import octa.compare.model.Continuation;
import octa.compare.model.FirstItems;
import octa.run.Run;
import octa.run.Scope;
import octa.run.Warning;
import octa.storage.filter.PathRange;
import octa.storage.listing.LinkMode;
import org.jspecify.annotations.Nullable;

/** Adds up the totals of a plan's parts, which must come in the order of their shards. */
final class MergedTotals {
    private final Plan plan;
    private final Run run;
    private final SubfolderRanking subfolders = new SubfolderRanking();
    private final FirstItems<Comparison.Failure> errors =
            new FirstItems<>(Comparison.LIST_LIMIT, Comparator.comparing(Comparison.Failure::path));
    private final List<Compared> folders = new ArrayList<>();
    private Comparison.Counts counts = Comparison.Counts.NONE;
    private ByChecksum checksums = new ByChecksum(0, 0, 0);
    private long extra;
    private long bytesRead;
    private long sameFile;
    private long errorCount;
    private PartLine.@Nullable Recalled recalled;
    private @Nullable Scope scope;
    private LinkMode links = LinkMode.FOLLOW;

    MergedTotals(Plan plan, Run run) {
        this.plan = plan;
        this.run = run;
    }

    void add(PartLine.Totals part) {
        if (scope == null) {
            folders.addAll(part.folders());
            plan.warnings().forEach(this::warnOnce);
        } else {
            for (int i = 0; i < folders.size(); i++) {
                folders.set(i, sum(folders.get(i), part.folders().get(i)));
            }
        }
        scope = scope == null ? part.scope() : sum(scope, part.scope());
        links = part.links();
        counts = counts.plus(part.counts());
        extra += part.extra();
        bytesRead += part.bytesRead();
        sameFile += part.sameFile();
        errorCount += part.errorCount();
        ByChecksum more = part.checksums();
        if (more != null) {
            checksums = new ByChecksum(
                    checksums.rows() + more.rows(),
                    checksums.bytesFetched() + more.bytesFetched(),
                    checksums.archived() + more.archived());
        }
        PartLine.Recalled fromJournal = part.fromJournal();
        if (fromJournal != null) {
            recalled = recalled == null ? fromJournal : sum(recalled, fromJournal);
        }
        part.subfolders().forEach(it -> subfolders.add(Continuation.parse(it.path()), it.rows()));
        part.errors()
                .forEach(it -> errors.add(
                        new Comparison.Failure(it.folder(), Continuation.parse(it.path()), it.code(), it.reason())));
        part.warnings().forEach(this::warnOnce);
    }

    /** Every shard raises the warnings that are about a whole side. */
    private void warnOnce(Warning warning) {
        if (!run.warnings().contains(warning)) {
            run.warn(warning.code(), warning.message());
        }
    }

    /** A shard with no match could not tell SHA-256 from BLAKE3, and names both; the shorter name is the decided one. */
    private static Compared sum(Compared a, Compared b) {
        String algorithm = Stream.concat(Stream.ofNullable(a.algorithm()), Stream.ofNullable(b.algorithm()))
                .min(Comparator.comparingInt(String::length))
                .orElse(null);
        return new Compared(
                a.label(),
                a.location(),
                a.kind(),
                a.fileCount() + b.fileCount(),
                a.missingCount() + b.missingCount(),
                false,
                algorithm);
    }

    /** The times are in ISO 8601 and UTC, so their text sorts as they do. */
    private static Scope sum(Scope a, Scope b) {
        return new Scope(
                a.version(),
                a.started().compareTo(b.started()) <= 0 ? a.started() : b.started(),
                a.finished().compareTo(b.finished()) >= 0 ? a.finished() : b.finished(),
                a.endpoints().isEmpty() ? b.endpoints() : a.endpoints(),
                a.include(),
                a.exclude(),
                a.leftOut() + b.leftOut(),
                Stream.concat(a.leftOutFolders().stream(), b.leftOutFolders().stream())
                        .toList());
    }

    private static PartLine.Recalled sum(PartLine.Recalled a, PartLine.Recalled b) {
        Long oldest = Stream.concat(Stream.ofNullable(a.oldestMillis()), Stream.ofNullable(b.oldestMillis()))
                .min(Comparator.naturalOrder())
                .orElse(null);
        return new PartLine.Recalled(a.journal(), a.rows() + b.rows(), oldest);
    }

    Comparison result(RowSelector selector) {
        CompareRequest request = plan.request(PathRange.ALL, 0, recalled == null ? null : recalled.journal());
        if (counts.total() == 0) {
            run.warn("no-files", request.noFilesMessage());
        }
        long available = selector.finish(counts, run);
        Comparison.warnOfErrorLimit(errorCount, run);
        Long oldest = recalled == null ? null : recalled.oldestMillis();
        return new Comparison(
                folders,
                new Comparison.Summary(
                        counts,
                        extra,
                        bytesRead,
                        sameFile,
                        request.usesChecksums() ? checksums : null,
                        recalled == null
                                ? null
                                : new Comparison.FromJournal(
                                        recalled.rows(), oldest == null ? null : Instant.ofEpochMilli(oldest))),
                subfolders.finish(),
                available,
                errors.list(),
                errorCount,
                null,
                new Comparison.Extent(false, selector.nextAfter(counts), null),
                request.scope(requireNonNull(scope), links));
    }
}
