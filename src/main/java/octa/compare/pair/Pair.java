package octa.compare.pair;

import java.util.ArrayList;
import java.util.List;
import octa.compare.model.Copy;
import octa.compare.model.Row;
import octa.content.ReadQueue;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/** A path and what each folder listed for it, before anything is read. For {@code missingFolder}, see {@link Row}. */
public record Pair(
        EntryPath path, List<Copy> copies, @Nullable EntryPath missingFolder) {
    /** A side's file, if its content matters: another copy has its size, or might have. Otherwise null. */
    public @Nullable Entry contested(int side) {
        Entry file = file(side);
        for (int i = 0; file != null && i < copies.size(); i++) {
            Entry other = i == side ? null : file(i);
            if (other != null && (other.size() == file.size() || !other.hasSize() || !file.hasSize())) {
                return file;
            }
        }
        return null;
    }

    /** A side's file; null if it has none here, or has a link. */
    public @Nullable Entry file(int side) {
        return copies.get(side) instanceof Copy.Unread copy && !(copy.entry().content() instanceof Content.Link)
                ? copy.entry()
                : null;
    }

    /** True if only the folders after the first have something here. */
    public boolean isExtra() {
        return copies.getFirst() instanceof Copy.Absent && !copies.stream().allMatch(Copy.Absent.class::isInstance);
    }

    public ReadQueue.Load load() {
        int files = 0;
        long largest = 0;
        long total = 0;
        for (int i = 0; i < copies.size(); i++) {
            Entry file = contested(i);
            if (file != null && file.content() instanceof Content.Bytes) {
                files++;
                largest = Math.max(largest, file.size());
                total += Math.max(0, file.size());
            }
        }
        return new ReadQueue.Load(files, largest, total);
    }

    /** The row, once the copies have been examined. */
    public Row row(List<Copy> examined) {
        return new Row(path, Row.statusOf(examined), examined, false, missingFolder, null);
    }

    /** The row if the files are known to agree without being compared. */
    public Row agreed(@Nullable String hash, boolean byChecksum) {
        List<Copy> checked = new ArrayList<>(copies.size());
        for (Copy copy : copies) {
            checked.add(copy instanceof Copy.Unread file ? new Copy.Checked(file.entry(), file.size(), 0, hash) : copy);
        }
        return new Row(path, Row.statusOf(checked), checked, byChecksum, missingFolder, null);
    }
}
