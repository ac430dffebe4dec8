package octa.format.csv;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The reasons why a character may be the delimiter. In an example, a slash ends a line, and the answer is ";". */
enum DelimiterRule {
    /** It splits the first two lines. This counts for more than the other rules. */
    FROM_THE_TOP("name;price, EUR/x;2/y;3", 3) {
        @Override
        boolean holds(Split split) {
            return split.splits(0) && (split.widths().size() == 1 || split.splits(1));
        }
    },

    /** It splits the first line, and is the extension's own or splits as many lines as it does not. */
    FIRST_LINE("Sales;2026/in euros/id;n/1;2", 2) {
        @Override
        boolean holds(Split split) {
            return split.splits(0) && (split.usual() || split.alike() >= split.unsplit());
        }
    },

    /** It splits several lines below a title. In a .tsv file of one column, commas are only text. */
    BELOW_A_TITLE("Sales/id;n/1;2", 2) {
        @Override
        boolean holds(Split split) {
            return !split.splits(0) && (split.usual() || split.inCsv()) && split.alike() > Math.max(split.unsplit(), 1);
        }
    };

    /**
     * What one candidate makes of the first lines that are not blank.
     *
     * @param widths the cells in each
     * @param usual it is the extension's own delimiter
     * @param inCsv the extension is csv, which is used with every delimiter
     */
    record Split(char delimiter, List<Integer> widths, boolean usual, boolean inCsv) {
        /** The best is the one that splits the most lines alike, and then the one that finds more cells. */
        static final Comparator<Split> ORDER =
                Comparator.comparingInt(Split::score).thenComparingInt(Split::width);

        boolean splits(int line) {
            return widths.get(line) > 1;
        }

        /** The commonest number of cells in the lines that it splits, or 0. */
        int width() {
            return widths.stream()
                    .distinct()
                    .filter(width -> width > 1)
                    .max(Comparator.comparingInt(width -> Collections.frequency(widths, width)))
                    .orElse(0);
        }

        int alike() {
            return Collections.frequency(widths, width());
        }

        /** The lines of one cell, from the first that is split alike. */
        int unsplit() {
            return Collections.frequency(widths.subList(widths.indexOf(width()), widths.size()), 1);
        }

        /** 0 where no rule holds. */
        int score() {
            return width() == 0
                    ? 0
                    : Stream.of(values())
                            .filter(rule -> rule.holds(this))
                            .findFirst()
                            .map(rule -> rule.weight * alike())
                            .orElse(0);
        }
    }

    private final String example;
    private final int weight;

    DelimiterRule(String example, int weight) {
        this.example = example;
        this.weight = weight;
    }

    String example() {
        return example;
    }

    abstract boolean holds(Split split);
}
