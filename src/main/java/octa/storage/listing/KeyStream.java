package octa.storage.listing;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.spi.Store;
import org.jspecify.annotations.Nullable;

/** One chain of pages, which covers the keys after {@code after} up to and including {@code through}. */
final class KeyStream {
    private final @Nullable EntryPath after;
    private final Set<String> tokens = new HashSet<>();
    private @Nullable EntryPath through;
    private @Nullable String token;
    private boolean repeatsAPage;
    private EntryPath lastFile;
    private List<EntryPath> keys = List.of();

    KeyStream(@Nullable EntryPath after, @Nullable EntryPath through) {
        this.after = after;
        this.through = through;
        this.lastFile = after == null ? EntryPath.ROOT : after;
    }

    /** Moves past a page. Returns false if its files are out of order, or come before where the stream stands. */
    boolean advance(Store.Page page) {
        boolean inOrder = true;
        List<EntryPath> all = new ArrayList<>(page.files().size());
        for (Entry file : page.files()) {
            inOrder &= lastFile.compareTo(file.path()) <= 0;
            lastFile = file.path();
            all.add(lastFile);
        }
        page.folders().forEach(folder -> all.add(folder.asPrefix()));
        // Some services start at the given key, and repeat the folder that it lies in.
        all.removeIf(key -> after != null && key.compareTo(after) <= 0);
        all.sort(null);
        keys = all;
        token = page.next();
        repeatsAPage |= token != null && !tokens.add(token);
        return inOrder;
    }

    /** The last page's files and folders, in order. It may go on past the stream's end. */
    List<EntryPath> keys() {
        return keys;
    }

    boolean covers(EntryPath key) {
        return (after == null || key.compareTo(after) > 0) && (through == null || key.compareTo(through) <= 0);
    }

    /** Hands the keys after {@code point} to a new stream. */
    KeyStream splitAt(EntryPath point) {
        var rest = new KeyStream(point, through);
        through = point;
        return rest;
    }

    boolean repeatsAPage() {
        return repeatsAPage;
    }

    @Nullable
    EntryPath after() {
        return after;
    }

    @Nullable
    EntryPath through() {
        return through;
    }

    @Nullable
    String token() {
        return token;
    }
}
