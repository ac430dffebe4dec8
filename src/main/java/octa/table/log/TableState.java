package octa.table.log;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One version of a table. The files come in any order.
 *
 * @param layout null if the log only lists the files, which are then read as those of a plain folder are
 * @param snapshot the id of the snapshot, in a format whose versions hold several
 */
public record TableState(
        long version, @Nullable String snapshot, @Nullable TableLayout layout, List<LiveFile> files) {}
