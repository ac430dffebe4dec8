package octa.compare.model;

import java.time.Instant;
import java.util.List;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/**
 * One path, with a copy for each folder in argument order.
 *
 * @param byChecksum stored checksums stood in for the bytes
 * @param missingFolder the topmost folder above the path in which the sides that lack this file have no file at all
 * @param checkedEarlier when the row was settled, if it comes from a journal
 */
public record Row(
        EntryPath path,
        Status status,
        List<Copy> copies,
        boolean byChecksum,
        @Nullable EntryPath missingFolder,
        @Nullable Instant checkedEarlier) {
    public Row recalled(Instant checked) {
        return new Row(path, status, copies, byChecksum, missingFolder, checked);
    }

    /** True if some copy was reached through a symbolic link. */
    public boolean viaLink() {
        for (Copy copy : copies) {
            if (copy instanceof Copy.Listed listed && listed.entry().viaLink()) {
                return true;
            }
        }
        return false;
    }

    /** A path that was asked for by name and that no folder has is an error. */
    public static Status statusOf(List<Copy> copies) {
        if (anyKnownToDiffer(copies)) {
            return Status.DIFFERENT;
        }
        int absent = 0;
        for (Copy copy : copies) {
            if (copy instanceof Copy.Unknown || copy instanceof Copy.Unreadable) {
                return Status.ERROR;
            }
            absent += copy instanceof Copy.Absent ? 1 : 0;
        }
        return absent == 0 ? Status.SAME : absent < copies.size() ? Status.MISSING : Status.ERROR;
    }

    private static boolean anyKnownToDiffer(List<Copy> copies) {
        for (int i = 1; i < copies.size(); i++) {
            for (int j = 0; j < i; j++) {
                if (knownToDiffer(copies.get(i), copies.get(j))) {
                    return true;
                }
            }
        }
        return false;
    }

    public static boolean knownToDiffer(Copy one, Copy other) {
        if (!(one instanceof Copy.Listed a && other instanceof Copy.Listed b)) {
            return false;
        }
        if (a.entry().content() instanceof Content.Link || b.entry().content() instanceof Content.Link) {
            return !a.entry().content().equals(b.entry().content());
        }
        if (a.size() != b.size() && a.size() != Entry.UNKNOWN_SIZE && b.size() != Entry.UNKNOWN_SIZE) {
            return true;
        }
        return a instanceof Copy.Checked x && b instanceof Copy.Checked y && x.group() != y.group();
    }
}
