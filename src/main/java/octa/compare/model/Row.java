package octa.compare.model;

import java.util.List;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/**
 * One path, with a copy for each folder in argument order.
 *
 * @param byChecksum stored checksums stood in for the bytes
 * @param missingFolder the topmost folder above the path of which the sides that lack this file have no file at all
 */
public record Row(
        EntryPath path,
        Status status,
        List<Copy> copies,
        boolean byChecksum,
        @Nullable EntryPath missingFolder) {
    public static Row of(EntryPath path, List<Copy> copies, boolean byChecksum) {
        return new Row(path, statusOf(copies), copies, byChecksum, null);
    }

    public static Status statusOf(List<Copy> copies) {
        if (anyKnownToDiffer(copies)) {
            return Status.DIFFERENT;
        }
        boolean anyAbsent = false;
        for (Copy copy : copies) {
            if (copy instanceof Copy.Unknown || copy instanceof Copy.Unreadable) {
                return Status.ERROR;
            }
            anyAbsent |= copy instanceof Copy.Absent;
        }
        return anyAbsent ? Status.MISSING : Status.SAME;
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
        if (a.size() != b.size()) {
            return a.size() != Entry.UNKNOWN_SIZE && b.size() != Entry.UNKNOWN_SIZE;
        }
        return a instanceof Copy.Checked x && b instanceof Copy.Checked y && x.group() != y.group();
    }
}
