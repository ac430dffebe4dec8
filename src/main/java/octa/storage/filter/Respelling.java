package octa.storage.filter;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import octa.storage.model.EntryPath;

/** The canonically equivalent ways to write a text, such as {@code é} as one character or as two. */
final class Respelling {
    /** A character that can start a spelling, and the decomposed text that remains to be spelled. */
    record Step(String character, String rest) {}

    /** The ASCII characters that the Kelvin sign, the Greek question mark and the Greek varia normalise to. */
    private static final String ASCII_WITH_TWINS = "K;`";

    private Respelling() {}

    /** False if the path has just one spelling. */
    static boolean isPossible(EntryPath path) {
        return path.isAscii() ? path.toString().chars().anyMatch(c -> ASCII_WITH_TWINS.indexOf(c) >= 0) : path.isUtf8();
    }

    /** Whether every character attaches to one before it. */
    static boolean isOnlyMarks(String text) {
        return text.codePoints().allMatch(Respelling::isMark);
    }

    /** Every way to start spelling a decomposed text. With {@code mayGoOn}, marks that are not yet known may follow it. */
    static List<Step> firstSteps(String text, boolean mayGoOn) {
        int first = text.codePointAt(0);
        int width = Character.charCount(first);
        boolean unfinished = mayGoOn && isOnlyMarks(text.substring(width));
        // Marks above and below a letter can be written in either order.
        int[] starts = isMark(first)
                ? text.codePoints().takeWhile(Respelling::isMark).distinct().toArray()
                : new int[] {first};
        List<Step> steps = new ArrayList<>();
        for (int start : starts) {
            List<String> characters = new ArrayList<>(Table.COMPOSED.getOrDefault(start, List.of()));
            characters.add(Character.toString(start));
            for (String character : characters) {
                String rest = without(text, decompose(character));
                if (unfinished || decompose(character + rest).equals(text)) {
                    steps.add(new Step(character, rest));
                }
            }
        }
        return steps;
    }

    private static String without(String text, String parts) {
        var rest = new StringBuilder(text);
        parts.codePoints().mapToObj(Character::toString).forEach(part -> {
            int at = rest.indexOf(part);
            if (at >= 0) {
                rest.delete(at, at + part.length());
            }
        });
        return rest.toString();
    }

    private static boolean isMark(int c) {
        int type = Character.getType(c);
        return type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK
                || Table.NEVER_FIRST.get(c);
    }

    private static String decompose(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFD);
    }

    /** Built on first use, which a listing without a range never makes. */
    private static final class Table {
        private static final int LAST_COMPOSED = 0x2FA1D;

        /** The composed characters, by the first character of their decomposition. */
        static final Map<Integer, List<String>> COMPOSED = new HashMap<>();

        /** The characters that follow another in some decomposition: marks, and the vowels and finals of Hangul. */
        static final BitSet NEVER_FIRST = new BitSet();

        static {
            for (int c = 0x80; c <= LAST_COMPOSED; c++) {
                String character = Character.toString(c);
                if (!Normalizer.isNormalized(character, Normalizer.Form.NFD)) {
                    int[] parts = decompose(character).codePoints().toArray();
                    COMPOSED.computeIfAbsent(parts[0], _ -> new ArrayList<>()).add(character);
                    for (int i = 1; i < parts.length; i++) {
                        NEVER_FIRST.set(parts[i]);
                    }
                }
            }
        }
    }
}
