package octa.compare.model;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import octa.error.OctaException;
import octa.run.Scope;
import octa.storage.filter.Filter;
import octa.storage.filter.PathList;
import octa.storage.filter.PathRange;
import octa.storage.listing.LinkMode;
import octa.storage.listing.ListOptions;
import org.jspecify.annotations.Nullable;

/**
 * What the CLI and MCP ask of a comparison.
 *
 * @param maxFiles for each folder; {@link ListOptions#UNLIMITED} for no limit
 * @param jobs files read at once; 0 suits the storage
 * @param files the only paths to compare; null for all
 * @param range only the rows in it are settled and counted, so the counts of ranges add up to those of a whole run
 * @param journal the name of a local file; null for none
 */
public record CompareRequest(
        List<String> folders,
        Filter filter,
        Set<Option> options,
        int maxFiles,
        RowSelection rows,
        int jobs,
        LinkMode links,
        @Nullable PathList files,
        PathRange range,
        @Nullable String journal) {
    public enum Option {
        NO_RECURSIVE,
        ONE_WAY,
        USE_CHECKSUMS,
        NO_DOWNLOAD,
        FIND_MOVES
    }

    public CompareRequest {
        if (folders.size() < 2) {
            throw new OctaException("a comparison needs two or more folders, and got " + folders.size());
        }
        if (options.contains(Option.FIND_MOVES) && folders.size() != 2) {
            throw new OctaException("finding moves takes exactly two folders, and got " + folders.size());
        }
    }

    /** Compares the whole folders, follows links, and keeps no journal. */
    public CompareRequest(
            List<String> folders, Filter filter, Set<Option> options, int maxFiles, RowSelection rows, int jobs) {
        this(folders, filter, options, maxFiles, rows, jobs, LinkMode.FOLLOW, null, PathRange.ALL, null);
    }

    public static Set<Option> options(
            boolean recursive, boolean oneWay, boolean useChecksums, boolean noDownload, boolean findMoves) {
        Set<Option> options = EnumSet.allOf(Option.class);
        options.removeIf(option -> switch (option) {
            case NO_RECURSIVE -> recursive;
            case ONE_WAY -> !oneWay;
            case USE_CHECKSUMS -> !useChecksums;
            case NO_DOWNLOAD -> !noDownload;
            case FIND_MOVES -> !findMoves;
        });
        return options;
    }

    public boolean has(Option option) {
        return options.contains(option);
    }

    public boolean usesChecksums() {
        return has(Option.USE_CHECKSUMS) || has(Option.NO_DOWNLOAD);
    }

    public String noFilesMessage() {
        return "there is no file to compare" + (has(Option.ONE_WAY) ? " in the first folder" : "")
                + (has(Option.NO_RECURSIVE) ? " at the top level" : "")
                + (range.isAll() ? "" : " in this range of paths");
    }

    /** {@code applied} is the link mode of the run. */
    public CompareScope scope(Scope common, LinkMode applied) {
        boolean unlimited = maxFiles == ListOptions.UNLIMITED;
        return new CompareScope(
                common,
                !has(Option.NO_RECURSIVE),
                has(Option.ONE_WAY),
                applied,
                usesChecksums(),
                has(Option.NO_DOWNLOAD),
                unlimited,
                unlimited ? null : (Long) (long) maxFiles,
                files == null ? null : (Long) (long) files.paths().size(),
                range.after() == null ? null : Continuation.of(range.after()),
                journal);
    }
}
