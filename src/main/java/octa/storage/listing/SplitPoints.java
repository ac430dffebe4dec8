package octa.storage.listing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import octa.storage.filter.PathRange;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/** Guesses, from the keys listed so far, where else in a bucket a stream could start. Any guess is safe. */
final class SplitPoints {
    /**
     * With fewer places left to start at, a stream is too near its end to be worth splitting. Each split wastes a page, so
     * every stream that is already running raises this by one.
     */
    private static final int MIN_CANDIDATES = 4;

    private static final int CHOICES_BEFORE_FORGETTING = 256;
    private static final int WIDEST_SCRIPT = 20_000;
    private static final String HEX_DIGITS = "0123456789abcdef";
    private static final Pattern HEX_NUMBER = Pattern.compile("(?=.*[0-9][a-f])[0-9a-f]+");
    private static final String LAST_CHARACTER = Character.toString(Character.MAX_CODE_POINT);

    private final PathRange range;

    /** By the length of a point: how many more found no keys than found some. Constant parts of keys score high. */
    private final Map<Integer, Integer> misses = new HashMap<>();

    private int choices;

    SplitPoints(PathRange range) {
        this.range = range;
    }

    /** A point from {@code low} up to, but not including, {@code high}. Where it can be, it is not itself a key. */
    static EntryPath between(EntryPath low, EntryPath high) {
        EntryPath longer = EntryPath.of(low + "0");
        return longer.compareTo(high) < 0 ? longer : low;
    }

    /** Records whether a stream that started at {@code point} found keys of its own. */
    void learn(EntryPath point, boolean foundKeys) {
        String text = point.toString();
        misses.merge(text.codePointCount(0, text.length()), foundKeys ? -1 : 1, Integer::sum);
    }

    /**
     * A point between a page's last key and the end of its stream. The candidates keep the start of that key and raise one
     * character, as an odometer would. The middle one is taken, so each guess halves what is left to try.
     */
    Optional<EntryPath> choose(EntryPath pageFirst, EntryPath pageLast, @Nullable EntryPath end, int streams) {
        // Keys further on may vary where the earlier ones did not.
        if (++choices % CHOICES_BEFORE_FORGETTING == 0) {
            misses.values().removeIf(count -> count > 0);
        }
        int[] last = pageLast.toString().codePoints().toArray();
        int varies = Arrays.mismatch(pageFirst.toString().codePoints().toArray(), last);
        List<EntryPath> candidates = new ArrayList<>();
        for (int at = Math.min(varies, last.length - 1); at >= 0; at--) {
            if (misses.getOrDefault(at + 1, 0) < 2) {
                String start = new String(last, 0, at);
                above(last[at], isInHexNumber(last, at))
                        .mapToObj(c -> EntryPath.of(start + Character.toString(c)))
                        .filter(point -> point.compareTo(pageLast) > 0 && (end == null || point.compareTo(end) < 0))
                        .filter(range::contains)
                        .forEach(candidates::add);
            }
        }
        return candidates.size() < MIN_CANDIDATES + streams
                ? Optional.empty()
                : Optional.of(candidates.get(candidates.size() / 2));
    }

    /** Whether the word around a character has only hex digits, with a letter after a numeral, as a hash does. */
    private static boolean isInHexNumber(int[] text, int at) {
        int start = at;
        int end = at;
        while (start > 0 && Character.isLetterOrDigit(text[start - 1])) {
            start--;
        }
        while (end < text.length && Character.isLetterOrDigit(text[end])) {
            end++;
        }
        return end > at
                && HEX_NUMBER.matcher(new String(text, start, end - start)).matches();
    }

    /** The characters that could stand in the same place of a later key. Punctuation is taken to be constant. */
    private static IntStream above(int c, boolean hex) {
        if (hex) {
            return HEX_DIGITS.chars().filter(digit -> digit > c);
        }
        if (c >= 0x80) {
            return IntStream.iterate(1, step -> step < WIDEST_SCRIPT, step -> step + step / 3 + 1)
                    .map(step -> c + step)
                    .filter(Character::isLetter);
        }
        int lastOfKind = Character.isDigit(c) ? '9' : Character.isLowerCase(c) ? 'z' : 'Z';
        return Character.isLetterOrDigit(c) ? IntStream.rangeClosed(c + 1, lastOfKind) : IntStream.empty();
    }

    /** If {@code key} starts a stretch with no spelling in the range: a point near the end of that stretch. */
    Optional<EntryPath> endOfUnwanted(EntryPath key) {
        if (range.contains(key)) {
            return Optional.empty();
        }
        int[] text = key.toString().codePoints().toArray();
        for (int at = 0; at < text.length; at++) {
            String start = new String(text, 0, at);
            if (!isWanted(start, text[at])) {
                int last = text[at];
                while (last < '~' && !isWanted(start, last + 1)) {
                    last++;
                }
                // Some servers refuse a point with two slashes in a row, and any lower point is safe.
                last = last == '/' && start.endsWith("/") ? '-' : last;
                EntryPath point = EntryPath.of(start + Character.toString(last) + LAST_CHARACTER);
                return point.compareTo(key) > 0 ? Optional.of(point) : Optional.empty();
            }
        }
        return Optional.empty();
    }

    private boolean isWanted(String start, int next) {
        return range.mayContainSpellingFrom(EntryPath.of(start + Character.toString(next)));
    }
}
