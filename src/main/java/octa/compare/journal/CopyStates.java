package octa.compare.journal;

import java.time.Instant;
import java.util.List;
import octa.compare.model.Copy;
import octa.compare.side.Root;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import org.jspecify.annotations.Nullable;

/** Describes the copies of a row so that any change to one of them changes the description. */
record CopyStates(List<Root> roots) {
    /** A second change within one tick of a coarse clock, such as FAT's, leaves the times as they were. */
    private static final long MARGIN_NANOS = 2_000_000_000L;

    /** Null if a copy is absent, or could change without any sign in a listing. */
    @Nullable
    String of(List<Copy> copies) {
        var text = new StringBuilder();
        for (int i = 0; i < copies.size(); i++) {
            if (!(copies.get(i) instanceof Copy.Listed copy)) {
                return null;
            }
            Entry entry = copy.entry();
            text.append(entry.size()).append(' ').append(entry.modifiedNanos()).append(' ');
            if (entry.content() instanceof Content.Digest digest) {
                digest.values().forEach(value -> text.append(value.hex()).append(' '));
            } else if (entry.content() instanceof Content.Bytes bytes
                    && bytes.versionShowsChanges(entry)
                    && showsChanges(roots.get(i), entry)) {
                text.append(entry.changedNanos()).append(' ').append(entry.version());
            } else {
                return null;
            }
            text.append('\0');
        }
        return text.toString();
    }

    /** The version of an archive's member says only where it lies in the archive. */
    private static boolean showsChanges(Root root, Entry entry) {
        long time = root.folder().location().isLocal() ? entry.changedNanos() : entry.modifiedNanos();
        return root.isFolder() && time != Entry.UNKNOWN_TIME;
    }

    /** True if a copy last changed after {@code check}, or just before it. */
    boolean changedNear(List<Copy> copies, Instant check) {
        long limit = Entry.nanos(check) - MARGIN_NANOS;
        for (Copy copy : copies) {
            if (copy instanceof Copy.Listed listed && listed.entry().content() instanceof Content.Bytes) {
                Entry entry = listed.entry();
                if (Math.max(entry.changedNanos(), entry.modifiedNanos()) >= limit) {
                    return true;
                }
            }
        }
        return false;
    }
}
