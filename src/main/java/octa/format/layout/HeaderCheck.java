package octa.format.layout;

import java.util.List;
import octa.format.FormatException;
import octa.format.FormatException.Code;
import octa.format.infer.Findings;
import octa.format.infer.Fit;
import octa.format.infer.Profile;
import octa.format.infer.TextColumn;
import octa.format.infer.ValueParser;
import octa.format.text.Cells;
import octa.format.text.WordSet;

/** Once the columns' types are known, makes sure that the header was not a row of data like the rest. */
final class HeaderCheck {
    private HeaderCheck() {}

    /** {@code unit} is what messages call a row. */
    static void run(Cells header, List<TextColumn> columns, WordSet nulls, String unit, Findings findings)
            throws FormatException {
        var parser = new ValueParser();
        int likeData = 0;
        int likeNames = 0;
        int years = 0;
        String example = "";
        for (int cell = header.count() - 1; cell >= 0; cell--) {
            int from = header.from(cell);
            int to = header.to(cell);
            if (from == to || nulls.contains(header.bytes(), from, to)) {
                continue;
            }
            TextColumn column = columns.get(cell);
            long own = parser.parse(header.bytes(), from, to, Fit.ALL);
            long below = column.isEmpty() ? own : column.typedFits();
            if (Fit.both(own, below) != 0) {
                likeData++;
                example = header.text(cell);
                years += TopRows.isYear(example) && !TopRows.isYear(column.firstValue()) ? 1 : 0;
            } else if (below != 0 && ValueParser.placeholder(header.bytes(), from, to) < 0) {
                likeNames++;
            }
        }
        if (likeData == 0 || (years > 1 && TopRows.periodsAcross(header))) {
            return;
        }
        String doubt = unit + " " + header.line() + " holds values such as \"" + Profile.shorten(example)
                + "\" where column names belong; pass --no-header (header: false) if it is data, or else --header-row (header_row) "
                + header.line();
        // Years and counts may well be names, so they get only a warning.
        if (likeData > likeNames && years < likeData && !countsUp(header)) {
            throw new FormatException(Code.AMBIGUOUS, "no header: " + doubt);
        }
        findings.warn("doubtful-header", "", doubt);
    }

    /** Whether the row ends in 0, 1, 2 or in 1, 2, 3 and so on, after a name or an index column. */
    private static boolean countsUp(Cells header) {
        int last = header.extent() - 1;
        if (!header.text(last).matches("\\d{1,5}")) {
            return false;
        }
        int number = Integer.parseInt(header.text(last));
        int cell = last;
        while (cell >= 0 && header.text(cell).equals(Integer.toString(number))) {
            cell--;
            number--;
        }
        return last - cell >= 3 && (number == -1 || (number == 0 && cell >= 0));
    }
}
