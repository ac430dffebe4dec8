package octa.format.layout;

import java.util.BitSet;
import java.util.List;
import octa.format.infer.ValueParser;
import octa.format.text.Cells;

/** Finds the row of column names among a table's first rows, below any title, notes or row of group names. */
final class HeaderFinder {
    private static final int MAX_TITLE_ROWS = 30;

    private final List<Cells> rows;
    private final BitSet afterGaps;
    private final boolean sheet;
    private final ValueParser parser;

    /** None of the rows is blank: {@code afterGaps} marks those that follow one that was. */
    HeaderFinder(List<Cells> rows, BitSet afterGaps, boolean sheet, ValueParser parser) {
        this.rows = rows;
        this.afterGaps = afterGaps;
        this.sheet = sheet;
        this.parser = parser;
    }

    int find() {
        int header = 0;
        for (int i = 1; i < Math.min(rows.size(), MAX_TITLE_ROWS + 1); i++) {
            if (onlyTitlesAbove(i) && spansTheTable(i)) {
                header = i;
            }
        }
        return header;
    }

    /** Whether nothing but its shortness tells the first row from a header. */
    boolean isAGuess(int header) {
        return !sheet
                && rows.getFirst().count() < rows.get(header).count()
                && !followsAGap(header)
                && !isComment(rows.getFirst())
                && !headsTypedValues(header)
                && !periodsAcross(rows.get(header));
    }

    private boolean onlyTitlesAbove(int candidate) {
        for (int i = 0; i < candidate; i++) {
            if (!isTitle(rows.get(i), candidate)) {
                return false;
            }
        }
        return true;
    }

    private boolean isTitle(Cells row, int candidate) {
        Cells names = rows.get(candidate);
        int filled = row.filled();
        int wanted = names.filled();
        if (isComment(row) && !isComment(names) && isNames(names)) {
            boolean anotherWidth = sheet ? filled < wanted : row.count() != names.count();
            if (anotherWidth || (filled == 1 && headsTypedValues(candidate))) {
                return true;
            }
        }
        if (filled >= wanted) {
            return candidate < 6 && isNames(names) && isWideTitle(row, candidate);
        }
        boolean lacksOnlyTheIndexName = row.isEmpty(0) && filled == wanted - 1 && !names.isEmpty(0);
        if (lacksOnlyTheIndexName && row.extent() == names.extent()) {
            return false;
        }
        if (!isNames(names)) {
            // Years, months or a word like "none" among the names.
            return filled == 1
                    && isName(names, 0)
                    && (followsAGap(candidate) || periodsAcross(names) || headsTypedValues(candidate));
        }
        return filled == 1 || (3 * filled <= 2 * wanted && (followsAGap(candidate) || headsTypedValues(candidate)));
    }

    /** A title with commas in it, "Exported,2026-10-14" above two columns, or any title above one. */
    private boolean isWideTitle(Cells row, int candidate) {
        int typed = typedColumnsBelow(candidate);
        boolean note = row.filled() <= 2 && !isNames(row);
        if (!followsAGap(candidate)) {
            return candidate == 1 && note && isName(row, 0) && typed > 1;
        }
        if (note || rows.get(candidate).filled() == 1) {
            return typed > 0;
        }
        boolean doubleSpaced = followsAGap(candidate + 1);
        return typed > 1 && !doubleSpaced && isName(row, 0);
    }

    private boolean spansTheTable(int candidate) {
        Cells names = rows.get(candidate);
        List<Cells> below = rows.subList(candidate + 1, rows.size());
        if (below.isEmpty()) {
            return followsAGap(candidate)
                    || (candidate == 1 && (sheet || rows.getFirst().count() == names.count()));
        }
        int agreeing = 0;
        int lone = 0;
        for (Cells row : below) {
            lone += row.filled() == 1 ? 1 : 0;
            boolean wideEnough = sheet || row.count() >= names.extent();
            agreeing += wideEnough && row.filled() < 2 * names.filled() ? 1 : -1;
        }
        // Above lone values, a wider row is one of them with a note beside it.
        boolean oneColumn = 4 * lone > 3 * below.size() && names.filled() > 1;
        return agreeing >= 0 && (!oneColumn || followsAGap(candidate) || headsTypedValues(candidate));
    }

    private boolean followsAGap(int index) {
        return afterGaps.get(index);
    }

    private static boolean isComment(Cells row) {
        return !row.isEmpty(0) && row.bytes()[row.from(0)] == '#' && row.to(0) > row.from(0) + 1;
    }

    private boolean isNames(Cells row) {
        for (int cell = 0; cell < row.count(); cell++) {
            if (!row.isEmpty(cell) && !isName(row, cell)) {
                return false;
            }
        }
        return true;
    }

    private boolean isName(Cells row, int cell) {
        return !row.isEmpty(cell) && parser.isPlainText(row.bytes(), row.from(cell), row.to(cell));
    }

    private boolean headsTypedValues(int candidate) {
        return typedColumnsBelow(candidate) > 0;
    }

    /** How many of the row's names stand above nothing but numbers, dates or booleans. */
    private int typedColumnsBelow(int candidate) {
        int typed = 0;
        List<Cells> below = rows.subList(candidate + 1, rows.size());
        for (int cell = 0; cell < rows.get(candidate).count(); cell++) {
            int values = 0;
            int texts = 0;
            for (Cells row : below) {
                values += row.isEmpty(cell) ? 0 : 1;
                texts += isName(row, cell) ? 1 : 0;
            }
            typed += values > 0 && texts == 0 && isName(rows.get(candidate), cell) ? 1 : 0;
        }
        return typed;
    }

    static boolean isYear(String text) {
        return text.length() == 4 && text.matches("(19|20)\\d\\d");
    }

    /** Whether the row ends in two or more years that follow one another, as a pivot table's header does. */
    static boolean periodsAcross(Cells row) {
        int last = row.extent() - 1;
        if (last < 1) {
            return false;
        }
        String year = row.text(last);
        String before = row.text(last - 1);
        return isYear(year) && isYear(before) && Math.abs(Integer.parseInt(year) - Integer.parseInt(before)) == 1;
    }
}
