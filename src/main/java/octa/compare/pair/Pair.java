package octa.compare.pair;

import java.util.List;
import octa.compare.model.Copy;
import octa.content.ReadQueue;
import octa.storage.model.Content;
import octa.storage.model.EntryPath;

/** A path and what each folder listed for it, before anything is read. */
public record Pair(EntryPath path, List<Copy> copies) {
    /** Whether a copy's bytes matter: another copy has its size, or might have. */
    public boolean isContested(int index) {
        if (!(copies.get(index) instanceof Copy.Unread copy)) {
            return false;
        }
        for (int i = 0; i < copies.size(); i++) {
            if (i != index
                    && copies.get(i) instanceof Copy.Unread other
                    && (other.size() == copy.size()
                            || !other.entry().hasSize()
                            || !copy.entry().hasSize())) {
                return true;
            }
        }
        return false;
    }

    public ReadQueue.Load load() {
        int files = 0;
        long largest = 0;
        long total = 0;
        for (int i = 0; i < copies.size(); i++) {
            if (copies.get(i) instanceof Copy.Unread copy
                    && copy.entry().content() instanceof Content.Bytes
                    && isContested(i)) {
                files++;
                largest = Math.max(largest, copy.size());
                total += Math.max(0, copy.size());
            }
        }
        return new ReadQueue.Load(files, largest, total);
    }
}
