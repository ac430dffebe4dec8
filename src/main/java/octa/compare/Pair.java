package octa.compare;

import java.util.List;
import octa.content.ReadQueue;
import octa.storage.Content;
import octa.storage.EntryPath;

/** A path and what each folder listed for it, before anything is read. */
record Pair(EntryPath path, List<Copy> copies) {
    /** Whether a copy's bytes matter: another copy has its size, or might have. */
    boolean isContested(int index) {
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

    ReadQueue.Load load() {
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
