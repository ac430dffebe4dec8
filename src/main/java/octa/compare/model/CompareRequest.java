package octa.compare.model;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import octa.error.OctaException;
import octa.storage.filter.Filter;

/**
 * What the CLI and MCP ask of a comparison.
 *
 * @param maxFiles for each folder; {@link octa.storage.listing.ListOptions#UNLIMITED} for no limit
 * @param jobs files read at once; 0 suits the storage
 */
public record CompareRequest(
        List<String> folders, Filter filter, Set<Option> options, int maxFiles, RowSelection rows, int jobs) {
    public enum Option {
        NO_RECURSIVE,
        ONE_WAY,
        USE_CHECKSUMS,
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

    public static Set<Option> options(boolean recursive, boolean oneWay, boolean useChecksums, boolean findMoves) {
        Set<Option> options = EnumSet.allOf(Option.class);
        options.removeIf(option -> switch (option) {
            case NO_RECURSIVE -> recursive;
            case ONE_WAY -> !oneWay;
            case USE_CHECKSUMS -> !useChecksums;
            case FIND_MOVES -> !findMoves;
        });
        return options;
    }

    public boolean has(Option option) {
        return options.contains(option);
    }
}
