package octa.data.encode;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import octa.data.cell.CellColumn;
import octa.data.cell.CellKind;
import octa.data.cell.FloatSpellings;
import octa.data.cell.NumberCells;
import octa.data.column.ColumnFacts;
import octa.data.column.Doubt;
import octa.data.column.NumberFormats;
import octa.data.column.ValueKind;
import octa.data.column.Zoning;
import octa.format.Value.Origin;
import octa.format.infer.NumberText;
import octa.format.infer.TimeText;

/** Reads text as its column's kind, but only where nothing is lost, and notes what else it could be read as. */
final class TextEncoder {
    /** In place of the kinds that text can be: it is not of the kind that was tried, and no cell was set. */
    private static final int OTHER = -1;

    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /** False and true in each spelling. The last two are taken only if the user names the type. */
    private static final List<String> BOOLEANS = List.of("false", "true", "f", "t", "0", "1", "no", "yes", "n", "y");

    private static final int USUAL_BOOLEANS = 6;

    private final CellWriter cells;
    private final ColumnFacts facts;
    private final ValueKind kind;
    private final boolean named;
    private final boolean infers;
    private final Set<Doubt> doubts;
    private final NumberText number = new NumberText();
    private final TimeText time = new TimeText();

    private byte[] bytes = {};
    private int from;
    private int to;
    private Origin origin = Origin.BARE;

    TextEncoder(CellWriter cells) {
        this.cells = cells;
        this.facts = cells.facts;
        this.kind = cells.reading.kind();
        this.named = cells.node.rules().type() != null;
        this.infers = cells.node.declaredKind() == null;
        this.doubts = cells.reading.doubts();
    }

    /** For text that is not empty. Returns false, and sets nothing that counts, if it stays text. */
    boolean put(CellColumn out, int row, byte[] text, int start, int end, Origin where) {
        if (kind == ValueKind.TEXT && (!infers || (facts.kinds == 0 && facts.has(ColumnFacts.KEPT_PADDING)))) {
            return false;
        }
        bytes = text;
        origin = where;
        from = start;
        to = end;
        // Control characters too, as the NULs that pad a fixed-width export.
        while (from < to && (text[from] & 0xFF) <= ' ') {
            from++;
        }
        while (from < to && (text[to - 1] & 0xFF) <= ' ') {
            to--;
        }
        boolean spaced = to - from != end - start;
        boolean isLayout = where == Origin.BARE || named;
        int kinds = from == to || (spaced && !isLayout) ? OTHER : read(out, row);
        if (infers) {
            vote(out, row, kinds, spaced, isLayout);
        }
        return kinds != OTHER;
    }

    private int read(CellColumn out, int row) {
        return switch (kind) {
            case EXACT_NUMBER, FLOAT64, FLOAT32, FLOAT16 -> number(out, row);
            case TIMESTAMP, TIME -> time(out, row, kind);
            case BOOLEAN -> bool(out, row);
            case UUID, BINARY -> binary(out, row);
            case TEXT, JSON -> OTHER;
        };
    }

    /** Narrows the kinds that all of the side's text can be. */
    private void vote(CellColumn out, int row, int read, boolean spaced, boolean isLayout) {
        boolean zeros = to - from > 1 && (bytes[from] == '0' || bytes[from] == '+') && isDigit(bytes[from + 1]);
        int kinds = read;
        if (kinds == OTHER && facts.kinds != 0 && from < to && (!spaced || isLayout)) {
            long residue = out.residues[row];
            kinds = number(out, row);
            kinds = kinds == OTHER ? time(out, row, ValueKind.TIMESTAMP) : kinds;
            kinds = kinds == OTHER ? time(out, row, ValueKind.TIME) : kinds;
            kinds = kinds == OTHER ? bool(out, row) : kinds;
            out.residues[row] = residue;
        }
        if (spaced || (zeros && (kinds == OTHER || origin == Origin.FOLDER))) {
            boolean isValue = kinds != OTHER;
            facts.seen |= isValue ? ColumnFacts.LAYOUT_PADDING : zeros || !isLayout ? ColumnFacts.KEPT_PADDING : 0;
        }
        facts.seen |= ColumnFacts.TEXT_CELL;
        facts.kinds &= kinds == OTHER || origin == Origin.STRING ? 0 : kinds;
    }

    private int number(CellColumn out, int row) {
        int marks = number.parse(bytes, from, to);
        if (marks == 0 && (named || (origin == Origin.FOLDER && bytes[from] != '+'))) {
            marks = number.parsePadded(bytes, from, to);
        }
        // Only text that people may have typed can have a decimal comma.
        boolean plain = origin == Origin.LITERAL || origin == Origin.FOLDER;
        if (plain ? (marks & NumberText.POINT) == 0 : marks == 0) {
            return OTHER;
        }
        if (origin == Origin.LITERAL) {
            number.read(false);
            facts.withPoint.addMarked(number);
            facts.withComma.addMarked(number);
        } else {
            readSpelled(out, row, plain ? NumberText.POINT | NumberText.COMMA : marks, plain);
        }
        set(out, row);
        return (marks & NumberText.LONG) == 0 ? ColumnFacts.NUMBER : 0;
    }

    private void readSpelled(CellColumn out, int row, int marks, boolean plain) {
        boolean comma = (marks & NumberText.POINT) == 0;
        if ((marks & NumberText.EITHER) != 0) {
            comma = cells.notation.decimalComma();
            facts.seen |= bytes[to - 4] == ',' ? ColumnFacts.UNCLEAR_COMMA : ColumnFacts.UNCLEAR_POINT;
            if (!facts.has(comma ? ColumnFacts.COMMA_ONLY : ColumnFacts.POINT_ONLY)) {
                number.read(!comma);
                (comma ? facts.withPoint : facts.withComma).add(number);
            }
            number.read(comma);
            (comma ? facts.withComma : facts.withPoint).add(number);
            out.residues[row] += doubts.contains(Doubt.DECIMAL_MARK) ? cells.hash.shortOf(bytes, from, to) : 0;
        } else {
            number.read(comma && !plain);
            facts.withPoint.add(number);
            facts.withComma.add(number);
            facts.seen |= comma ? ColumnFacts.COMMA_ONLY : (marks & NumberText.COMMA) == 0 ? ColumnFacts.POINT_ONLY : 0;
        }
        if (cells.doubtful && doubts.contains(Doubt.SPELLING)) {
            boolean strayMark = (marks & NumberText.POINT) == 0 || (marks & NumberText.COMMA) == 0;
            out.residues[row] += NumberFormats.surplus(number)
                    + (strayMark && comma != cells.notation.decimalComma() ? 1L << 26 : 0);
        }
    }

    private void set(CellColumn out, int row) {
        BigDecimal big = number.big;
        int bits = kind.floatBits();
        if (number.notFinite != 0) {
            NumberCells.set(out, row, number.notFinite);
            return;
        }
        double stored = bits == 0
                ? Double.NaN
                : big == null
                        ? FloatSpellings.standsFor(number.unscaled, number.places, bits)
                        : FloatSpellings.standsFor(big, bits);
        if (!Double.isNaN(stored)) {
            NumberCells.set(out, row, stored);
        } else if (big == null) {
            NumberCells.set(out, row, number.unscaled, number.places);
        } else {
            NumberCells.set(out, row, big);
        }
    }

    private int time(CellColumn out, int row, ValueKind wanted) {
        int sorts = wanted == ValueKind.TIME ? TimeText.TIME : TimeText.LOCAL | TimeText.ZONED | TimeText.INFINITE;
        int found = time.parse(bytes, from, to);
        boolean usual = (found & sorts) != 0;
        if (!usual && wanted == kind) {
            found = named && to - from == 8 && wanted == ValueKind.TIMESTAMP ? compactDate() : 0;
            found = found != 0 ? found : time.parseRare(bytes, from, to);
        }
        if ((found & sorts) == 0) {
            return OTHER;
        }
        if (wanted == ValueKind.TIME) {
            out.set(row, CellKind.TIME, time.seconds(false), time.nano);
            return usual ? ColumnFacts.TIME : 0;
        }
        if (found == TimeText.INFINITE) {
            CellWriter.infinity(out, row, time.seconds(false));
            return 0;
        }
        int orders = found & (TimeText.DAY_FIRST | TimeText.MONTH_FIRST);
        if (orders == (TimeText.DAY_FIRST | TimeText.MONTH_FIRST)) {
            facts.seen |= ColumnFacts.UNCLEAR_ORDER;
            out.residues[row] += doubts.contains(Doubt.DATE_ORDER) ? 2 : 0;
        } else if (orders != 0) {
            facts.seen |= orders == TimeText.DAY_FIRST ? ColumnFacts.DAY_FIRST_ONLY : ColumnFacts.MONTH_FIRST_ONLY;
        }
        if (usual && time.shortYear) {
            facts.seen |= ColumnFacts.SHORT_YEAR;
            out.residues[row] += doubts.contains(Doubt.CENTURY) ? 4 : 0;
        }
        facts.dateSpellings &= usual ? time.spellings : 0;
        Zoning zoning = (found & TimeText.ZONED) != 0 ? Zoning.INSTANT : Zoning.LOCAL;
        cells.timestamp(out, row, time.seconds(cells.notation.monthFirst()), time.nano, zoning);
        return ColumnFacts.TIMESTAMP;
    }

    /** 20261014, which is a number unless the user says otherwise. */
    private int compactDate() {
        byte[] dashed = new StringBuilder(text())
                .insert(6, '-')
                .insert(4, '-')
                .toString()
                .getBytes(ISO_8859_1);
        return time.parse(dashed, 0, dashed.length);
    }

    private int bool(CellColumn out, int row) {
        int word = to - from > 5 ? -1 : BOOLEANS.indexOf(text().toLowerCase(Locale.ROOT));
        if (word < 0 || (word >= USUAL_BOOLEANS && !named)) {
            return OTHER;
        }
        int spelling = word / 2;
        facts.booleanSpellings |= origin == Origin.LITERAL && spelling == 0 ? 0 : 1 << spelling;
        out.residues[row] += doubts.contains(Doubt.SPELLING) ? spelling : 0;
        out.set(row, CellKind.BOOLEAN, word % 2);
        return spelling == 0 ? ColumnFacts.BOOLEAN : isDigit(bytes[from]) ? ColumnFacts.NUMBER : 0;
    }

    private int binary(CellColumn out, int row) {
        boolean uuid = kind == ValueKind.UUID
                && to - from == 36
                && UUID_TEXT.matcher(text()).matches();
        if (!uuid && (origin == Origin.FOLDER || !isHex(bytes, from, to))) {
            return OTHER;
        }
        byte[] value = HexFormat.of().parseHex(uuid ? text().replace("-", "") : text().substring(2));
        out.setString(row, value, 0, value.length);
        return 0;
    }

    /** PostgreSQL writes binary values as \x and pairs of hex digits. */
    static boolean isHex(byte[] bytes, int from, int to) {
        boolean hex = to - from >= 2 && (to - from) % 2 == 0 && bytes[from] == '\\' && bytes[from + 1] == 'x';
        for (int at = from + 2; hex && at < to; at++) {
            hex = HexFormat.isHexDigit(bytes[at]);
        }
        return hex;
    }

    private String text() {
        return new String(bytes, from, to - from, ISO_8859_1);
    }

    private static boolean isDigit(byte next) {
        return next >= '0' && next <= '9';
    }
}
