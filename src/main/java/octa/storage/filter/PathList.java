package octa.storage.filter;

import java.io.IOException;
import java.io.InputStream;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import octa.error.OctaException;
import octa.storage.io.LocalFailures;
import octa.storage.model.EntryPath;

/** The literal paths that a listing is limited to. A path stands for each of its Unicode spellings. */
public final class PathList {
    private static final int MAX_BYTES = 256 << 20;
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    private final List<EntryPath> paths;
    private final List<EntryPath> normalized;

    private PathList(Collection<EntryPath> given) {
        this.paths = given.stream().sorted().distinct().toList();
        this.normalized = paths.stream().map(PathList::nfc).sorted().toList();
    }

    /** Refuses a path that is absolute or has {@code ..} in it. */
    public static PathList of(List<String> paths) {
        List<EntryPath> literal = new ArrayList<>();
        for (String path : paths) {
            literal.add(literal(EntryPath.of(path).toBytes(), "files"));
        }
        return new PathList(literal);
    }

    /** As {@link #of}, for names that need not be UTF-8. */
    public static PathList ofPaths(List<EntryPath> paths) {
        return new PathList(
                paths.stream().map(path -> literal(path.toBytes(), "files")).toList());
    }

    /** Reads paths that are separated by NULs, or else one to a line. {@code name} is the list's, for messages. */
    public static PathList read(InputStream in, String name) {
        byte[] text;
        try {
            text = in.readNBytes(MAX_BYTES + 1);
        } catch (IOException e) {
            throw new OctaException(name + ": " + LocalFailures.of(e).reason(), e);
        }
        if (text.length > MAX_BYTES) {
            throw new OctaException(name + ": a list of paths may hold at most 256 MiB; split it");
        }
        boolean lines = indexOf(text, '\0', 0) == text.length;
        List<EntryPath> paths = new ArrayList<>();
        int start = lines && Arrays.equals(Arrays.copyOf(text, 3), BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
        for (int number = 1; start < text.length; number++) {
            int next = indexOf(text, lines ? '\n' : '\0', start);
            int end = lines && next > start && text[next - 1] == '\r' ? next - 1 : next;
            if (end > start) {
                paths.add(
                        literal(Arrays.copyOfRange(text, start, end), name + (lines ? ", line " : ", path ") + number));
            }
            start = next + 1;
        }
        return new PathList(paths);
    }

    private static int indexOf(byte[] text, char separator, int from) {
        int at = from;
        while (at < text.length && text[at] != separator) {
            at++;
        }
        return at;
    }

    private static EntryPath literal(byte[] path, String where) {
        try {
            return EntryPath.literal(path);
        } catch (IllegalArgumentException e) {
            throw new OctaException(where + ": " + e.getMessage(), e);
        }
    }

    /** As they were spelled, in path order and each once. */
    public List<EntryPath> paths() {
        return paths;
    }

    public boolean contains(EntryPath file) {
        return Collections.binarySearch(normalized, nfc(file)) >= 0;
    }

    /** Whether a listed path lies inside the folder. */
    public boolean leadsInto(EntryPath folder) {
        // A path that is not UTF-8 is never normalised, not even its folders.
        return anyStartsWith(nfc(folder).asPrefix()) || anyStartsWith(folder.asPrefix());
    }

    private boolean anyStartsWith(EntryPath prefix) {
        int found = Collections.binarySearch(normalized, prefix);
        int at = found >= 0 ? found : -found - 1;
        return at < normalized.size() && normalized.get(at).startsWith(prefix);
    }

    private static EntryPath nfc(EntryPath path) {
        return path.normalized(Normalizer.Form.NFC);
    }
}
