package octa.data.pairing;

import java.util.List;
import java.util.Optional;
import octa.data.column.Closeness;
import octa.data.column.ColumnPlan;
import octa.data.encode.Encoding;
import octa.data.model.Both;
import octa.data.model.Role;
import octa.data.part.Omissions;
import octa.data.part.Part;
import octa.run.Run;

/**
 * What pairing the rows of two tables works with.
 *
 * @param parts those that were decoded, the old side's first
 * @param tolerances by the nodes' ids; empty for a node that is compared exactly
 * @param unread whether each side has something that could not be read, and that may hold rows
 * @param memory the bytes that one thread may hold of rows
 */
public record PairedTables(
        Encoding encoding,
        List<Part> parts,
        int oldParts,
        List<Optional<Closeness>> tolerances,
        Both<Boolean> unread,
        long memory,
        Omissions omissions,
        Run run) {
    ColumnPlan plan() {
        return encoding.plan();
    }

    Role side(Suspect row) {
        return row.part() < oldParts ? Role.OLD : Role.NEW;
    }

    boolean isKeyed() {
        return plan().keyCount() > 0;
    }
}
