package octa.format.layout;

import java.util.regex.Pattern;
import java.util.stream.IntStream;
import octa.format.text.Cells;

/**
 * The reasons why a last row is not data. Each asks for more than a bad value or a cut would show, so that those are
 * still found. In an example, a slash ends a line.
 */
enum FooterRule {
    /** Text after a blank line, in a row that does not fit the table. */
    SET_APART("name,city/Ann,Oslo//Tree stock report/") {
        @Override
        boolean holds(LastRow row) {
            boolean misfit = row.anotherWidth() || (row.lone() && (row.typedColumn() || isProse(row)));
            return row.setApart()
                    && (misfit || isLabel(row.text()))
                    && (row.terminated() || isProse(row) || isLabel(row.text()));
        }
    },

    /** Words in a column of numbers or dates, with no data beside them. */
    PROSE_IN_A_TYPED_COLUMN("id,name,n/1,Ann,2/Prices in euros,,/") {
        @Override
        boolean holds(LastRow row) {
            return row.typedColumn() && row.lone() && isProse(row);
        }
    },

    /** A word such as Total in a column of numbers or dates, in a row that leaves other cells out. Total itself needs no more. */
    LABEL_IN_A_TYPED_COLUMN("id,name,n/1,Ann,2/Total,,2/") {
        @Override
        boolean holds(LastRow row) {
            return row.typedColumn()
                    && (row.anotherWidth()
                            || !row.full()
                            || TOTAL.matcher(row.text()).matches())
                    && isLabel(row.text());
        }
    },

    /** A whole line such as a row count, which is not as wide as the table. */
    LABELLED_LINE("name,city/Ann,Oslo/(1 row)/") {
        @Override
        boolean holds(LastRow row) {
            return row.anotherWidth() && row.terminated() && isLabel(row.text());
        }
    };

    /**
     * A row whose first value is text.
     *
     * @param text that value
     * @param typedColumn the rows above have no text in its column
     * @param lone nothing beside it could be data, and no row above has had a lone value in its column
     * @param full the row has a value in every column
     * @param setApart a blank line or the footer's start is above it, and the rows do not all have blank lines between
     * @param terminated a line end follows, so the file was not cut in it
     */
    record LastRow(
            String text,
            boolean typedColumn,
            boolean lone,
            boolean full,
            boolean anotherWidth,
            boolean setApart,
            boolean terminated) {}

    private static final Pattern PROSE = Pattern.compile("\\p{L}{2}.*\\s.*\\p{L}{2}|\\p{L}{2}:");
    private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?totals?:?");
    private static final Pattern LABEL = Pattern.compile("""
            ((grand\\ |sub-?)?totals?|sum|trailer|trl|eof|end)(\\b\\P{L}*|:.*)
            | (end\\ of|total\\ (rows|records)|(row|record)\\ count|page\\ \\d+)\\b.*
            | (generated|printed|exported|created)(:|\\ (on|by|at)\\b).*
            | (source|notes?|rows|records|count):.*
            | \\(?[\\d,.]+\\ (row|record)s?\\b.*
            | [-=*_]{3}.*""", Pattern.CASE_INSENSITIVE | Pattern.COMMENTS);

    /** A total, a count, a page number, a rule or an end mark, with no words beside those that say so. */
    private static final Pattern CERTAIN = Pattern.compile("""
            \\P{L}*+ (\\b(grand|sub|(sub)?totals?|sum|count|number|rows?|records?|lines?|page|of|trailer|trl|eof|end
                |report|file|data|selected|affected|returned|exported|in|set|sec)\\b \\P{L}*+)*+
            """, Pattern.CASE_INSENSITIVE | Pattern.COMMENTS);

    private final String example;

    FooterRule(String example) {
        this.example = example;
    }

    /** A file whose last row only this rule leaves out. */
    String example() {
        return example;
    }

    abstract boolean holds(LastRow row);

    private static boolean isProse(LastRow row) {
        return PROSE.matcher(row.text()).find();
    }

    /** Any other line at the end may be the message of an export that failed. */
    static boolean isCertain(Cells row) {
        return IntStream.range(0, row.count())
                .mapToObj(row::text)
                .filter(text -> !text.isEmpty())
                .limit(1)
                .allMatch(text -> CERTAIN.matcher(text).matches());
    }

    static boolean isLabel(String text) {
        return LABEL.matcher(text).matches();
    }
}
