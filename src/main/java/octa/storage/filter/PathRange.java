package octa.storage.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of the path order. A name in it may have another Unicode spelling that sorts outside it, so a listing of the
 * range takes in those spellings too.
 *
 * @param after the range starts after this path; null for no lower bound
 * @param through the last path of the range; null for no upper bound
 */
public record PathRange(@Nullable EntryPath after, @Nullable EntryPath through) {
    public static final PathRange ALL = new PathRange(null, null);

    public boolean isAll() {
        return after == null && through == null;
    }

    public boolean contains(EntryPath path) {
        return (after == null || path.compareTo(after) > 0) && (through == null || path.compareTo(through) <= 0);
    }

    /** Whether this path, or another spelling of it, is in the range. */
    public boolean containsSpellingOf(EntryPath path) {
        return contains(path) || (Respelling.isPossible(path) && reaches("", decomposed(path), false));
    }

    /** False only if no path that starts with {@code prefix} has a spelling in the range. */
    public boolean mayContainSpellingFrom(EntryPath prefix) {
        if (contains(prefix) || startsABound(prefix)) {
            return true;
        }
        // Unless it is a slash, the last character could take an accent.
        boolean mayVary = Respelling.isPossible(prefix) || (prefix.isUtf8() && !prefix.endsWithSlash());
        return mayVary && reaches("", decomposed(prefix), true);
    }

    /**
     * Tries the spellings of {@code rest} a character at a time. Only a spelling that still follows a bound needs its
     * next character, since all others lie wholly inside or outside the range.
     */
    private boolean reaches(String spelled, String rest, boolean mayGoOn) {
        EntryPath start = EntryPath.of(spelled);
        if (!startsABound(start)) {
            return contains(start);
        }
        if (rest.isEmpty()) {
            return mayGoOn || contains(start);
        }
        if (mayGoOn && Respelling.isOnlyMarks(rest)) {
            // A mark that is yet to come could be written first.
            return true;
        }
        return Respelling.firstSteps(rest, mayGoOn).stream()
                .anyMatch(step -> reaches(spelled + step.character(), step.rest(), mayGoOn));
    }

    private boolean startsABound(EntryPath prefix) {
        return (after != null && after.startsWith(prefix)) || (through != null && through.startsWith(prefix));
    }

    private static String decomposed(EntryPath path) {
        return Normalizer.normalize(new String(path.toBytes(), UTF_8), Normalizer.Form.NFD);
    }
}
