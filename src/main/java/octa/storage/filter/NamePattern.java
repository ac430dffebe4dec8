package octa.storage.filter;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import octa.error.OctaException;

/** The part of a pattern between two slashes: text, {@code *}, {@code ?}, {@code [a-z]} and backslash escapes. */
final class NamePattern {
    private final List<IntPredicate> tokens = new ArrayList<>();
    private final BitSet stars = new BitSet();

    /** {@code pattern} is the whole pattern, for messages. */
    NamePattern(String text, String pattern) {
        var rest = new ArrayDeque<>(text.codePoints().boxed().toList());
        while (!rest.isEmpty()) {
            int c = rest.remove();
            stars.set(tokens.size(), c == '*');
            tokens.add(
                    switch (c) {
                        case '*', '?' -> _ -> true;
                        case '[' -> characterClass(rest, pattern);
                        default -> {
                            int literal = unescape(c, rest, pattern);
                            yield other -> other == literal;
                        }
                    });
        }
    }

    private static int unescape(int c, Deque<Integer> rest, String pattern) {
        if (c == '\\' && rest.isEmpty()) {
            throw new OctaException(
                    "pattern " + pattern + ": a backslash has nothing to escape; folders are joined by /");
        }
        return c == '\\' ? rest.remove() : c;
    }

    private static IntPredicate characterClass(Deque<Integer> rest, String pattern) {
        boolean negated = startsWith(rest, "!") || startsWith(rest, "^");
        if (negated) {
            rest.remove();
        }
        List<IntPredicate> members = new ArrayList<>();
        while (members.isEmpty() || !startsWith(rest, "]")) {
            if (rest.isEmpty()) {
                throw new OctaException("pattern " + pattern + ": a [ is not closed; write \\[ for a literal [");
            }
            members.add(startsWith(rest, "[:") ? namedClass(rest, pattern) : range(rest, pattern));
        }
        rest.remove();
        return c -> members.stream().anyMatch(member -> member.test(c)) != negated;
    }

    private static IntPredicate range(Deque<Integer> rest, String pattern) {
        int low = unescape(rest.remove(), rest, pattern);
        if (rest.size() < 2 || !startsWith(rest, "-") || startsWith(rest, "-]")) {
            return c -> c == low;
        }
        rest.remove();
        int high = unescape(rest.remove(), rest, pattern);
        return c -> c >= low && c <= high;
    }

    private static IntPredicate namedClass(Deque<Integer> rest, String pattern) {
        for (String name : "Alnum Alpha Blank Cntrl Digit Graph Lower Print Punct Space Upper XDigit".split(" ", -1)) {
            String spelling = "[:" + name.toLowerCase(Locale.ROOT) + ":]";
            if (startsWith(rest, spelling)) {
                spelling.chars().forEach(_ -> rest.remove());
                Predicate<String> member = Pattern.compile("\\p{" + name + "}").asMatchPredicate();
                return c -> member.test(Character.toString(c));
            }
        }
        throw new OctaException("pattern " + pattern + ": unknown [:class:]");
    }

    private static boolean startsWith(Deque<Integer> rest, String text) {
        Iterator<Integer> next = rest.iterator();
        return text.chars().allMatch(c -> next.hasNext() && next.next() == c);
    }

    /** After a mismatch only the last star needs to take more, which keeps this from going exponential. */
    boolean matches(String name) {
        int token = 0;
        int at = 0;
        int afterStar = -1;
        int starEnd = 0;
        while (at < name.length()) {
            if (stars.get(token)) {
                afterStar = ++token;
                starEnd = at;
            } else if (token < tokens.size() && tokens.get(token).test(name.codePointAt(at))) {
                token++;
                at = name.offsetByCodePoints(at, 1);
            } else if (afterStar >= 0) {
                token = afterStar;
                starEnd = name.offsetByCodePoints(starEnd, 1);
                at = starEnd;
            } else {
                return false;
            }
        }
        return stars.nextClearBit(token) >= tokens.size();
    }
}
