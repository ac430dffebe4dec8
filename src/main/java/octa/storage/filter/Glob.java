package octa.storage.filter;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import octa.error.OctaException;
import org.jspecify.annotations.Nullable;

/** One {@code .gitignore} pattern. It is matched part by part, without a regular expression, so none takes long. */
final class Glob {
    private static final String ANY_FOLDERS = "**";

    /** Null stands for {@code **}. */
    private final List<@Nullable NamePattern> parts = new ArrayList<>();

    private final boolean foldersOnly;
    private final String pattern;

    Glob(String pattern) {
        this.pattern = pattern;
        if (pattern.startsWith("!")) {
            throw new OctaException("pattern " + pattern + ": negation is not supported; write \\! for a literal !");
        }
        String text = Normalizer.normalize(pattern, Normalizer.Form.NFC);
        foldersOnly = text.endsWith("/");
        String body = foldersOnly ? text.substring(0, text.length() - 1) : text;
        if (!body.contains("/")) {
            parts.add(null);
        }
        List<String> names = Stream.of((body.startsWith("./") ? body.substring(1) : body).split("/", -1))
                .filter(name -> !name.isEmpty())
                .toList();
        if (names.isEmpty()) {
            throw new OctaException("pattern '" + pattern + "' names nothing");
        }
        for (String name : names) {
            parts.add(name.equals(ANY_FOLDERS) ? null : new NamePattern(name, pattern));
        }
        if (parts.getLast() == null) {
            // A last ** matches what is inside a folder, and not the folder.
            parts.add(new NamePattern("*", pattern));
        }
    }

    String pattern() {
        return pattern;
    }

    /** Whether the pattern matches this file or folder, or a folder that it lies in. */
    boolean covers(String[] names, boolean folder) {
        BitSet reached = start();
        for (int i = 0; i < names.length && !reached.isEmpty(); i++) {
            reached = step(reached, names[i]);
            if (reached.get(parts.size()) && (folder || !foldersOnly || i < names.length - 1)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the pattern could cover anything inside this folder. */
    boolean mayCoverInside(String[] names) {
        BitSet reached = start();
        for (int i = 0; i < names.length && !reached.get(parts.size()); i++) {
            reached = step(reached, names[i]);
        }
        return !reached.isEmpty();
    }

    private BitSet start() {
        var reached = new BitSet();
        reach(reached, 0);
        return reached;
    }

    /** Bit {@code n} says that the names so far match the first {@code n} parts. */
    private BitSet step(BitSet reached, String name) {
        var next = new BitSet();
        for (int at = reached.nextSetBit(0); at >= 0 && at < parts.size(); at = reached.nextSetBit(at + 1)) {
            NamePattern part = parts.get(at);
            if (part == null) {
                reach(next, at);
            } else if (part.matches(name)) {
                reach(next, at + 1);
            }
        }
        return next;
    }

    private void reach(BitSet reached, int from) {
        int at = from;
        reached.set(at);
        while (at < parts.size() && parts.get(at) == null) {
            reached.set(++at);
        }
    }
}
