package octa.report.document;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A place where two texts differ: a range of each, of which one may be empty. */
record Stretch(int oldStart, int oldEnd, int newStart, int newEnd) {
    /** The texts agree again where this many characters in a row do. Fewer would often agree by chance. */
    private static final int AGREEMENT = 6;

    /** Past this many characters without agreement, all the rest is one stretch. */
    private static final int LONGEST_SEARCH = 1 << 16;

    /** In order. It takes linear time, since a value may be megabytes long. */
    static List<Stretch> between(String older, String newer) {
        List<Stretch> found = new ArrayList<>();
        int oldAt = 0;
        int newAt = 0;
        while (true) {
            int agreed = 0;
            while (oldAt + agreed < older.length()
                    && newAt + agreed < newer.length()
                    && older.charAt(oldAt + agreed) == newer.charAt(newAt + agreed)) {
                agreed++;
            }
            if (oldAt + agreed == older.length() && newAt + agreed == newer.length()) {
                return found;
            }
            Stretch next = untilAgreement(older, oldAt + agreed, newer, newAt + agreed)
                    .ofWholeCharacters(older, newer, agreed);
            found.add(next);
            oldAt = next.oldEnd;
            newAt = next.newEnd;
        }
    }

    private static Stretch untilAgreement(String older, int oldStart, String newer, int newStart) {
        Map<String, Integer> oldSeen = new HashMap<>();
        Map<String, Integer> newSeen = new HashMap<>();
        // Both texts end in the empty string, so the search ends there at the latest.
        for (int step = 0; step < LONGEST_SEARCH; step++) {
            int oldAt = Math.min(oldStart + step, older.length());
            int newAt = Math.min(newStart + step, newer.length());
            String oldNext = older.substring(oldAt, Math.min(oldAt + AGREEMENT, older.length()));
            String newNext = newer.substring(newAt, Math.min(newAt + AGREEMENT, newer.length()));
            if (oldNext.equals(newNext)) {
                return new Stretch(oldStart, oldAt, newStart, newAt);
            }
            Integer inOld = oldSeen.get(newNext);
            if (inOld != null) {
                return new Stretch(oldStart, inOld, newStart, newAt);
            }
            Integer inNew = newSeen.get(oldNext);
            if (inNew != null) {
                return new Stretch(oldStart, oldAt, newStart, inNew);
            }
            oldSeen.putIfAbsent(oldNext, oldAt);
            newSeen.putIfAbsent(newNext, newAt);
        }
        return new Stretch(oldStart, older.length(), newStart, newer.length());
    }

    /** Widened so as not to part a letter from its accent, or the halves of an emoji. It may start {@code room} earlier. */
    private Stretch ofWholeCharacters(String older, String newer, int room) {
        int before = 0;
        while (before < room && (continues(older, oldStart - before) || continues(newer, newStart - before))) {
            before++;
        }
        int after = 0;
        while (continues(older, oldEnd + after) && older.regionMatches(oldEnd + after, newer, newEnd + after, 1)) {
            after++;
        }
        return new Stretch(oldStart - before, oldEnd + after, newStart - before, newEnd + after);
    }

    private static boolean continues(String text, int at) {
        return at < text.length()
                && (Character.isLowSurrogate(text.charAt(at))
                        || Character.getType(text.charAt(at)) == Character.NON_SPACING_MARK);
    }
}
