package octa.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import octa.format.FormatException;
import octa.format.ReadOptions;
import octa.format.support.Refusals;
import octa.format.text.Cells;
import octa.format.text.MemoryBudget;
import octa.format.text.TextSource;

/**
 * How a file's lines are split.
 *
 * @param name the delimiter's, in messages
 * @param preludeLength the bytes of a first line that only names the delimiter
 */
record Dialect(char delimiter, String name, int preludeLength) {
    /** The rarer in text first, to win a tie. */
    private static final String CANDIDATES = "\t|;,";

    private static final int SAMPLE_ROWS = 100;
    private static final Pattern PRELUDE = Pattern.compile("(?i)\"?sep=([^\r\n\"])\"?[,;\t ]*(\r\n|\r|\n)");
    private static final Pattern JSON = Pattern.compile("\\s*(\\[\\s*)?\\{\\s*\"[^\"]*\"\\s*:");
    private static final Pattern DECIMAL_COMMAS = Pattern.compile("[^,\r\n]+([\r\n]+-?[\\d.]+(,\\d+)?+)++[\r\n-]*,?");

    static Dialect of(TextSource text, ReadOptions options, MemoryBudget allowance) throws IOException {
        if (JSON.matcher(start(text)).lookingAt()) {
            throw Refusals.misnamed("CSV", "JSON");
        }
        Matcher prelude = PRELUDE.matcher(start(text));
        char delimiter;
        if (options.text().delimiter() != null) {
            delimiter = options.text().delimiter();
        } else if (prelude.lookingAt()) {
            delimiter = prelude.group(1).charAt(0);
        } else {
            delimiter = detect(text, options, allowance);
        }
        if (delimiter == '"' || delimiter == '\r' || delimiter == '\n') {
            throw new FormatException(
                    FormatException.Code.UNSUPPORTED, "a quote or a line end cannot be the --delimiter");
        }
        int preludeLength = prelude.lookingAt() ? prelude.group().getBytes(UTF_8).length : 0;
        return new Dialect(delimiter, name(delimiter), preludeLength);
    }

    private static String start(TextSource text) {
        return new String(text.head(), 0, Math.min(text.head().length, 256), UTF_8);
    }

    private static String name(char delimiter) {
        return switch (delimiter) {
            case ',' -> "comma";
            case ';' -> "semicolon";
            case '\t' -> "tab";
            case '|' -> "pipe";
            default -> "\"" + delimiter + "\"";
        };
    }

    /** The candidate that splits the most of the first rows alike, or else the extension's own. */
    private static char detect(TextSource text, ReadOptions options, MemoryBudget allowance) throws IOException {
        char usual = switch (options.extension().charAt(0)) {
            case 't' -> '\t';
            case 'p' -> '|';
            default -> ',';
        };
        if (options.text().header() && DECIMAL_COMMAS.matcher(start(text)).matches() && isOneColumn(start(text))) {
            return ';';
        }
        char best = usual;
        long bestScore = 0;
        for (int i = 0; i < CANDIDATES.length(); i++) {
            char candidate = CANDIDATES.charAt(i);
            long score = score(widths(text.head(), candidate, allowance), candidate == usual, usual == ',');
            if (score > bestScore) {
                best = candidate;
                bestScore = score;
            }
        }
        return best;
    }

    /** One name above numbers of which some have a comma: the commas are not delimiters. */
    private static boolean isOneColumn(String start) {
        return start.contains(",") && !start.contains(";") && !start.contains("\t") && !start.contains("|");
    }

    /** The number of cells in each of the first rows that are not blank. */
    private static List<Integer> widths(byte[] head, char delimiter, MemoryBudget allowance) throws IOException {
        var scanner =
                new CsvScanner(new ByteArrayInputStream(head), Math.min(head.length, 4096), delimiter, 1, allowance);
        var widths = new ArrayList<Integer>();
        var row = new Cells();
        try {
            while (widths.size() < SAMPLE_ROWS && scanner.next(row)) {
                if (row.extent() > 0) {
                    widths.add(row.count());
                }
            }
        } catch (FormatException _) {
            // The head ends inside a quote, or this is not the delimiter. The rows so far still count.
            widths.add(row.count());
        }
        return widths;
    }

    private static long score(List<Integer> widths, boolean usual, boolean inCsv) {
        int width = 0;
        int agreeing = 0;
        for (int candidate : new LinkedHashSet<>(widths)) {
            int count = Collections.frequency(widths, candidate);
            if (candidate > 1 && count > agreeing) {
                width = candidate;
                agreeing = count;
            }
        }
        if (width == 0) {
            return 0;
        }
        boolean fromTheTop = widths.getFirst() > 1 && (widths.size() == 1 || widths.get(1) > 1);
        int unsplit = Collections.frequency(widths.subList(widths.indexOf(width), widths.size()), 1);
        boolean plausible = widths.getFirst() == 1
                ? (usual || inCsv) && agreeing > Math.max(unsplit, 1)
                : usual || agreeing >= unsplit;
        if (!plausible) {
            return 0;
        }
        // Of two that split as many rows alike, the one that finds more cells wins.
        return ((long) agreeing * (fromTheTop ? 3 : 2)) << Integer.SIZE | width;
    }
}
