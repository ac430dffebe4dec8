package octa.format.layout;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import octa.format.text.Cells;

/** The reasons why a row is not the header, given a row below it that may be. In an example, a slash ends a line. */
enum TitleRule {
    /** A remark that starts with #, and does not line up with the names. */
    REMARK("# made by a, b/id,name,n/1,Ann,2") {
        @Override
        boolean holds(TopRows top, int above, int header) {
            Cells row = top.get(above);
            Cells names = top.get(header);
            boolean anotherWidth = top.isSheet() ? row.filled() < names.filled() : row.count() != names.count();
            return TopRows.startsWithHash(row)
                    && !TopRows.startsWithHash(names)
                    && top.isNames(names)
                    && (anotherWidth || top.headsTypedValues(header));
        }
    },

    /** One cell above several names. */
    LONE_CELL("Sales report/name,city,land/Ann,Oslo,Norway") {
        @Override
        boolean holds(TopRows top, int above, int header) {
            return top.get(above).filled() == 1 && isShorter(top, above, header) && top.isNames(top.get(header));
        }
    },

    /** One cell above a header in which some names look like values, such as years or "none". */
    LONE_CELL_ABOVE_PERIODS("Sales/land,2025,2026/Peru,1,2") {
        @Override
        boolean holds(TopRows top, int above, int header) {
            Cells names = top.get(header);
            return top.get(above).filled() == 1
                    && isShorter(top, above, header)
                    && !top.isNames(names)
                    && top.isName(names, 0)
                    && (top.followsAGap(header) || TopRows.periodsAcross(names) || top.headsTypedValues(header));
        }
    },

    /** Group names, or a label and its value, that fill at most two thirds of the width. */
    FEW_CELLS("Who,,What,/id,name,kind,n/1,Ann,ash,2") {
        @Override
        boolean holds(TopRows top, int above, int header) {
            Cells names = top.get(header);
            return 3 * top.get(above).filled() <= 2 * names.filled()
                    && isShorter(top, above, header)
                    && top.isNames(names)
                    && (top.followsAGap(header) || top.headsTypedValues(header));
        }
    },

    /** Words in some of the cells, above a full row of names that heads several typed columns. */
    SCATTERED_WORDS("at,the,,top/id,name,kind,n/1,Ann,ash,2") {
        @Override
        boolean holds(TopRows top, int above, int header) {
            return isShorter(top, above, header)
                    && top.isNames(top.get(above))
                    && top.isNames(top.get(header))
                    && top.typedColumnsBelow(header) > 1;
        }
    },

    /** Notes that began higher up run on into a full row, which has a phrase in lower case. */
    NOTES_RUN_ON("Trees/see,also,last year/id,name,n/1,Ann,2") {
        @Override
        boolean holds(TopRows top, int above, int header) {
            Cells row = top.get(above);
            return above > 0
                    && !top.followsAGap(above)
                    && top.isNames(row)
                    && top.isNames(top.get(header))
                    && IntStream.range(0, row.count())
                            .anyMatch(cell -> row.text(cell).matches("\\p{Ll}+ .*"))
                    && top.typedColumnsBelow(header) > 1;
        }
    },

    /** A full row with a phrase in it, above a row of plain names that heads several typed columns and holds no units. */
    WIDE_NOTES("Draft,do not share,ask Ann/id,name,n/1,Ann,2") {
        @Override
        boolean holds(TopRows top, int above, int header) {
            Cells names = top.get(header);
            if (!isWide(top, above, header)
                    || !top.isNames(top.get(above))
                    || top.typedColumnsBelow(header) < 2
                    || texts(top.get(above)).noneMatch(PHRASE.asMatchPredicate())) {
                return false;
            }
            List<Cells> below = top.below(header);
            return texts(names).distinct().count() == names.extent()
                    && texts(names).noneMatch(PHRASE.asMatchPredicate())
                    && IntStream.range(0, names.extent())
                            .anyMatch(cell -> top.isTyped(below, cell)
                                    && !UNIT.matcher(names.text(cell)).matches());
        }
    },

    /** A label and its value, right above a table that is no wider. */
    LABEL_AND_VALUE("Exported,2026-10-14/id,n/1,2") {
        @Override
        boolean holds(TopRows top, int above, int header) {
            return header == 1
                    && isWide(top, above, header)
                    && isLabelled(top, above)
                    && top.isName(top.get(above), 0)
                    && top.typedColumnsBelow(header) > 1;
        }
    },

    /** A row as wide as the table, with a blank line between them. Blank lines between all rows do not count. */
    SET_APART("Sales,by day,net//id,name,n/1,Ann,2") {
        @Override
        boolean holds(TopRows top, int above, int header) {
            if (!top.followsAGap(header) || !isWide(top, above, header)) {
                return false;
            }
            if (isLabelled(top, above) || top.get(header).filled() == 1) {
                return top.headsTypedValues(header);
            }
            return top.typedColumnsBelow(header) > 1 && !top.followsAGap(header + 1) && top.isName(top.get(above), 0);
        }
    },

    /** A sentence with commas. It has a space after each, and the table has none. */
    SENTENCE("Made by the job, host a, version 2/id,name,n/1,Ann,2") {
        @Override
        boolean holds(TopRows top, int above, int header) {
            Cells row = top.get(above);
            return !top.isSheet()
                    && row.isPadded()
                    && row.text(0).contains(" ")
                    && top.isName(row, 0)
                    && !top.get(header).isPadded()
                    && top.isNames(top.get(header))
                    && top.typedColumnsBelow(header)
                            > (row.count() == top.get(header).count() ? 1 : 0);
        }
    },

    /** A small table of its own, with a blank line between it and a table that has other names. */
    SUMMARY_BLOCK("Account,From,To/40021,2026-01-01,2026-01-31//id,name,n/1,Ann,2") {
        @Override
        boolean holds(TopRows top, int above, int header) {
            Cells names = top.get(header);
            if (header < 2 || !top.followsAGap(header) || top.followsAGap(header + 1) || !top.isNames(names)) {
                return false;
            }
            int values = 0;
            for (int index = 0; index < header; index++) {
                Cells row = top.get(index);
                if (row.extent() == names.extent() && row.text(0).equals(names.text(0)) && top.isNames(row)) {
                    // The header is only repeated.
                    return false;
                }
                values += top.isNames(row) ? 0 : 1;
            }
            int rows = top.below(header).size();
            boolean smaller = values < rows
                    || (values == 1 && names.filled() >= top.get(header - 1).filled());
            return values > 0 && smaller && names.filled() > 1 && top.headsTypedValues(header);
        }
    };

    /** A wide row is a title only among the first few, since further down it is more likely data. */
    private static final int MAX_WIDE_TITLES = 5;

    private static final Pattern PHRASE =
            Pattern.compile("\\p{L}+ [^(\\[]+ \\p{L}[^)\\]]*|\\p{Ll}+ \\p{L}+|.+ .*\\p{L}{2}[.!:]");

    /** What a row below the header may say of a column: its unit or its type. */
    private static final Pattern UNIT = Pattern.compile(
            "(?i)(?!id$).{0,3}|.*[(\\[/%°].*|euros?|dollars?|(kilo|centi|milli)?(gram|met(er|re)|second)s?|(year|day|hour|minute)s"
                    + "|int(eger)?\\d*|bigint|float\\d*|double|decimal|number|numeric|bool(ean)?|y{2,4}\\W.*|unknown|pending");

    private final String example;

    TitleRule(String example) {
        this.example = example;
    }

    /** A file that ends in a title of this kind, the header, and one row of data. */
    String example() {
        return example;
    }

    abstract boolean holds(TopRows top, int above, int header);

    /** A row that lacks only its first name is a header whose index column has none, as pandas writes it. */
    private static boolean isShorter(TopRows top, int above, int header) {
        Cells row = top.get(above);
        Cells names = top.get(header);
        boolean lacksOnlyTheFirst = row.isEmpty(0)
                && !names.isEmpty(0)
                && row.filled() == names.filled() - 1
                && row.extent() == names.extent();
        return row.filled() < names.filled() && !lacksOnlyTheFirst;
    }

    private static boolean isWide(TopRows top, int above, int header) {
        return header <= MAX_WIDE_TITLES
                && top.get(above).filled() >= top.get(header).filled()
                && top.isNames(top.get(header));
    }

    private static boolean isLabelled(TopRows top, int index) {
        return top.get(index).filled() <= 2 && !top.isNames(top.get(index));
    }

    private static Stream<String> texts(Cells row) {
        return IntStream.range(0, row.extent()).mapToObj(row::text);
    }
}
