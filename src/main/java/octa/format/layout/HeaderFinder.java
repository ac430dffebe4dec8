package octa.format.layout;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import octa.format.text.Cells;
import octa.format.text.Cells.Mark;
import octa.format.text.MemoryBudget;

/** Finds the header: the lowest row that spans the table and has only titles above it, by {@link TitleRule}. */
public final class HeaderFinder {
    private static final int MAX_TITLE_ROWS = 30;

    private HeaderFinder() {}

    /** The line of a delimited file's header, or 0 where every line is blank. */
    public static long line(Cells.Source lines, MemoryBudget budget) throws IOException {
        var top = new TopRows(lines, new Cells(false), false, budget);
        return top.size() == 0 ? 0 : top.get(find(top)).line();
    }

    static int find(TopRows top) {
        for (int header = Math.min(top.size() - 1, MAX_TITLE_ROWS); header > 0; header--) {
            if (onlyTitlesAbove(top, header) && spansTheTable(top, header)) {
                return header;
            }
        }
        return 0;
    }

    private static boolean onlyTitlesAbove(TopRows top, int header) {
        for (int above = 0; above < header; above++) {
            boolean title = false;
            for (TitleRule rule : TitleRule.values()) {
                title = title || rule.holds(top, above, header);
            }
            if (!title) {
                return false;
            }
        }
        return true;
    }

    /** Whether most rows below have room for these names, and are not twice as full. */
    private static boolean spansTheTable(TopRows top, int header) {
        Cells names = top.get(header);
        List<Cells> below = top.below(header);
        if (below.isEmpty()) {
            return top.followsAGap(header)
                    || (header == 1 && (top.isSheet() || top.get(0).count() == names.count()));
        }
        long fitting = below.stream()
                .filter(row -> (top.isSheet() || row.count() >= names.extent()) && row.filled() < 2 * names.filled())
                .count();
        return 2 * fitting >= below.size() && !isValueWithANote(top, header, below);
    }

    /** In a table of one column, a wider row is one of its values with a note beside it. */
    private static boolean isValueWithANote(TopRows top, int header, List<Cells> below) {
        long lone = below.stream().filter(row -> row.filled() == 1).count();
        return 4 * lone > 3L * below.size()
                && top.get(header).filled() > 1
                && !top.followsAGap(header)
                && !top.headsTypedValues(header);
    }

    /** Whether nothing but its shortness tells the first row from a header. */
    static boolean isAGuess(TopRows top, int header) {
        return !top.isSheet()
                && top.get(0).count() < top.get(header).count()
                && !top.followsAGap(header)
                && !TopRows.startsWithHash(top.get(0))
                && !top.headsTypedValues(header)
                && !TopRows.periodsAcross(top.get(header));
    }

    /** R writes each row's name in quotes before its cells, and gives that column no cell in the header. */
    static boolean lacksRowNames(TopRows top, int header) {
        Cells names = top.get(header);
        if (!IntStream.range(0, names.count()).allMatch(cell -> names.is(cell, Mark.QUOTED) && !names.isEmpty(cell))) {
            return false;
        }
        List<Cells> below = top.below(header);
        return below.stream().allMatch(row -> row.count() == names.count() + 1 && row.is(0, Mark.QUOTED))
                && below.stream().anyMatch(row -> row.extent() == row.count())
                && below.stream().map(row -> row.text(0)).distinct().count() == below.size();
    }
}
