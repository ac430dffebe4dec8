package octa.report.document;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import octa.error.Printable;
import octa.report.document.Text.Piece;
import octa.report.document.Text.Value;
import org.jspecify.annotations.Nullable;

/** Shows values so that two which differ never read alike, however long they are or however faint the difference. */
public final class ShownValues {
    private static final int LENGTH = 60;
    private static final int CONTEXT = 20;
    private static final int STRETCHES_IN_BRIEF = 20;

    /** Cyrillic and Greek letters, dashes and quotes, each above the ASCII character that it passes for. */
    private static final String DOUBLES =
            "\u0430\u0435\u043e\u0440\u0441\u0443\u0445\u0456\u0410\u0412\u0415\u041a\u041c"
                    + "\u041d\u041e\u0420\u0421\u0422\u0425\u03bf\u039f\u0391\u0392\u0395\u2010\u2011\u2013\u2212\u2018\u2019";

    private static final String ORIGINALS = "aeopcyxiABEKM" + "HOPCTXoOABE----''";

    private final Map<String, NavigableSet<String>> byAppearance = new HashMap<>();

    /** {@code values} will be shown near one another, as those of one column are. */
    public ShownValues(Collection<? extends @Nullable String> values) {
        for (String value : values) {
            if (value != null) {
                byAppearance
                        .computeIfAbsent(startOf(value), _ -> new TreeSet<>())
                        .add(value);
            }
        }
    }

    /** A value, marked where it differs from the first of those that would read like it. */
    public Value show(@Nullable String value) {
        NavigableSet<String> alike = value == null ? null : byAppearance.get(startOf(value));
        if (value == null || alike == null || alike.size() < 2) {
            return alone(value);
        }
        return change(value, value.equals(alike.first()) ? alike.last() : alike.first())
                .older();
    }

    /** The same for a name, which is never shortened. */
    public Text showWhole(String name) {
        List<Piece> whole = show(name).whole();
        return new Value(whole, whole);
    }

    static Text.Change change(@Nullable String older, @Nullable String newer) {
        if (older == null || newer == null) {
            return new Text.Change(alone(older), alone(newer));
        }
        List<Piece> oldPieces = new ArrayList<>();
        List<Piece> newPieces = new ArrayList<>();
        int oldAt = 0;
        int newAt = 0;
        for (Stretch stretch : Stretch.between(older, newer)) {
            String was = older.substring(stretch.oldStart(), stretch.oldEnd());
            String now = newer.substring(stretch.newStart(), stretch.newEnd());
            boolean alike = appearance(was).equals(appearance(now));
            oldPieces.add(new Piece(older.substring(oldAt, stretch.oldStart()), false));
            newPieces.add(new Piece(newer.substring(newAt, stretch.newStart()), false));
            oldPieces.add(new Piece(revealed(was, alike), true));
            newPieces.add(new Piece(revealed(now, alike), true));
            oldAt = stretch.oldEnd();
            newAt = stretch.newEnd();
        }
        oldPieces.add(new Piece(older.substring(oldAt), false));
        newPieces.add(new Piece(newer.substring(newAt), false));
        return new Text.Change(value(older, oldPieces), value(newer, newPieces));
    }

    private static Value alone(@Nullable String text) {
        List<Piece> pieces = List.of(new Piece(text == null ? "null" : revealed(text, false), false));
        return text == null ? new Value(pieces, pieces) : value(text, pieces);
    }

    /** The pieces alternate, and the first and the last are unmarked. */
    private static Value value(String text, List<Piece> pieces) {
        List<Piece> brief = length(text) <= LENGTH ? pieces : shortened(pieces);
        // Quotes show what would otherwise be invisible, or look like a null.
        boolean quote = text.isEmpty() || text.equals("null") || !text.equals(text.strip());
        return quote ? new Value(quoted(brief), quoted(pieces)) : new Value(brief, pieces);
    }

    private static List<Piece> shortened(List<Piece> pieces) {
        if (pieces.size() == 1) {
            return List.of(new Piece(ends(pieces.getFirst().text(), LENGTH, 0), false));
        }
        List<Piece> brief = new ArrayList<>();
        int last = Math.min(pieces.size() - 1, 2 * STRETCHES_IN_BRIEF);
        for (int i = 0; i <= last; i++) {
            Piece piece = pieces.get(i);
            String text = piece.marked()
                    ? ends(piece.text(), LENGTH - CONTEXT, CONTEXT)
                    : ends(piece.text(), i == 0 ? 0 : CONTEXT, i == last ? 0 : CONTEXT);
            brief.add(new Piece(text, piece.marked()));
        }
        if (last < pieces.size() - 1) {
            brief.add(new Piece(" (and " + (pieces.size() - 1 - last) / 2 + " more differences)", false));
        }
        return brief;
    }

    private static String ends(String text, int head, int tail) {
        return length(text) <= head + tail
                ? text
                : text.substring(0, text.offsetByCodePoints(0, head)) + "…"
                        + text.substring(text.offsetByCodePoints(text.length(), -tail));
    }

    private static List<Piece> quoted(List<Piece> pieces) {
        List<Piece> quoted = new ArrayList<>(pieces);
        quoted.addFirst(new Piece("\"", false));
        quoted.addLast(new Piece("\"", false));
        return quoted;
    }

    /** Spells out what cannot be seen. Text that looks {@code alike} to its rival has all but ASCII spelled out. */
    private static String revealed(String text, boolean alike) {
        var out = new StringBuilder();
        text.codePoints().forEach(c -> {
            if (c > 0x7F && (alike || isInvisible(c) || Character.isSpaceChar(c))) {
                for (char half : Character.toChars(c)) {
                    out.append("\\u").append(HexFormat.of().toHexDigits(half));
                }
            } else {
                // A backslash and an n would read like an escaped line break.
                out.append(alike && c == '\\' ? "\\" : "").appendCodePoint(c);
            }
        });
        return out.toString();
    }

    /** What a reader sees of a value that stands alone. */
    private static String startOf(String value) {
        return ends(appearance(ends(value, 4 * LENGTH, 0)), length(value) <= LENGTH ? 4 * LENGTH : LENGTH - CONTEXT, 0);
    }

    private static String appearance(String text) {
        var seen = new StringBuilder();
        Normalizer.normalize(Printable.of(text), Normalizer.Form.NFKC)
                .codePoints()
                .filter(c -> !isInvisible(c))
                .map(c -> DOUBLES.indexOf(c) < 0 ? c : ORIGINALS.charAt(DOUBLES.indexOf(c)))
                .forEach(seen::appendCodePoint);
        return seen.toString();
    }

    /** Zero-width characters and variation selectors. */
    private static boolean isInvisible(int c) {
        return Character.getType(c) == Character.FORMAT || (c >= 0xFE00 && c <= 0xFE0F) || c == 0x034F;
    }

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }
}
