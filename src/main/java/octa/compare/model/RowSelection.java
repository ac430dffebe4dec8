package octa.compare.model;

import java.util.EnumSet;
import java.util.Set;
import octa.error.OctaException;

/**
 * Which rows will be shown, so that the engine knows which hashes nobody will see.
 *
 * @param limit 0 is no cap
 * @param hashes whether the output has a place for hashes at all
 */
public record RowSelection(Set<Status> statuses, int limit, boolean hashes) {
    public static final RowSelection ALL = new RowSelection(EnumSet.allOf(Status.class), 0, true);

    public RowSelection {
        if (limit < 0) {
            throw new OctaException("limit is " + limit + ", and must be 0 (no cap) or more");
        }
    }
}
