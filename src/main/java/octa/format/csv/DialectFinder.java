package octa.format.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import octa.format.FormatException;
import octa.format.ReadOptions;
import octa.format.TextSettings;
import octa.format.csv.DelimiterRule.Split;
import octa.format.layout.HeaderFinder;
import octa.format.support.Refusals;
import octa.format.text.Cells;
import octa.format.text.MemoryBudget;
import octa.format.text.TextSource;

/** Works out a file's delimiter and comment lines from its first bytes, where the user has not named them. */
final class DialectFinder {
    /** The rarer in text first, to win a tie. */
    private static final String CANDIDATES = Dialect.CTRL_A + "\t|;,";

    private static final int SAMPLE_ROWS = 100;
    private static final int START_LENGTH = 256;
    private static final Pattern SEP_LINE = Pattern.compile("(?i)\"?sep=([^\r\n\"])\"?[,;\t ]*[\r\n]");
    private static final Pattern JSON = Pattern.compile("\\s*(\\[\\s*)?\\{\\s*\"[^\"]*\"\\s*:");
    private static final Pattern DECIMAL_COMMAS = Pattern.compile("[^,\r\n]+([\r\n]+-?[\\d.]+(,\\d+)?+)++[\r\n-]*,?");
    /** #12 is a value. */
    private static final Pattern REMARK = Pattern.compile("#(?!\\d)");

    private final byte[] head;
    private final String start;
    private final String extension;
    private final TextSettings settings;
    private final MemoryBudget budget;

    private DialectFinder(byte[] head, ReadOptions options, MemoryBudget budget) {
        this.head = head;
        this.start = new String(head, 0, Math.min(head.length, START_LENGTH), UTF_8);
        this.extension = options.extension();
        this.settings = options.text();
        this.budget = budget;
    }

    static Dialect find(TextSource text, ReadOptions options, MemoryBudget budget) throws IOException {
        return new DialectFinder(text.head(), options, budget).find();
    }

    private Dialect find() throws IOException {
        if (JSON.matcher(start).lookingAt()) {
            throw Refusals.misnamed("CSV", "JSON");
        }
        Matcher sep = SEP_LINE.matcher(start);
        boolean hasSep = sep.lookingAt();
        Integer headerRow = settings.headerRow();
        int skipped = headerRow != null ? headerRow - 1 : hasSep ? 1 : 0;
        List<String> lines = settings.comment() == null && hasHashLine()
                ? new String(head, UTF_8).lines().toList()
                : List.of();
        int unread = headerRow != null ? skipped : lastRemark(lines, skipped);
        char delimiter;
        if (settings.delimiter() != null) {
            delimiter = settings.delimiter();
        } else {
            delimiter = hasSep ? sep.group(1).charAt(0) : delimiter(unread);
        }
        Dialect dialect = Dialect.of(delimiter, settings, skipped);
        if (delimiter == dialect.quote()) {
            throw Refusals.unsupported("its delimiter is the --quote character");
        }
        if (lines.isEmpty() || delimiter == '#') {
            return dialect;
        }
        long header = headerRow != null ? headerRow : headerLine(lines, Dialect.of(delimiter, settings, unread));
        boolean remarkAbove = lines.stream().limit(Math.max(0, header - 1)).anyMatch(line -> line.startsWith("#"));
        return remarkAbove ? dialect.withComments(header) : dialect;
    }

    static boolean hasSepLine(TextSource text) {
        return SEP_LINE.matcher(new String(text.head(), 0, Math.min(text.head().length, START_LENGTH), UTF_8))
                .lookingAt();
    }

    private boolean hasHashLine() {
        var bytes = new String(head, ISO_8859_1);
        return bytes.indexOf('#') >= 0 && (bytes.startsWith("#") || bytes.contains("\n#") || bytes.contains("\r#"));
    }

    /** The index of the last of the remarks at the top. It may be the header, and those above it cannot be. */
    private static int lastRemark(List<String> lines, int from) {
        int last = from;
        for (int index = from; index < lines.size(); index++) {
            if (REMARK.matcher(lines.get(index)).lookingAt()) {
                last = index;
            } else if (!lines.get(index).isBlank()) {
                return last;
            }
        }
        return last;
    }

    /** The header's line, or without a header the first row's. It is 0 where that lies past the head. */
    private long headerLine(List<String> lines, Dialect dialect) throws IOException {
        int first = (int) dialect.skippedLines();
        if (first >= lines.size()) {
            return 0;
        }
        String line = lines.get(first);
        boolean onlyRemarks = first == lines.size() - 1 && first > 0 && head.length == TextSource.HEAD_LENGTH;
        if (onlyRemarks) {
            return Long.MAX_VALUE;
        }
        if (!settings.header()) {
            boolean remark = line.startsWith("# ") || (line.startsWith("#") && line.indexOf(dialect.delimiter()) < 0);
            return first + (remark ? 2L : 1L);
        }
        return HeaderFinder.line(headRows(dialect), budget);
    }

    /** The candidate that the rules find best, or else the extension's own. */
    private char delimiter(int unread) throws IOException {
        char usual = switch (extension.charAt(0)) {
            case 't' -> '\t';
            case 'p' -> '|';
            default -> ',';
        };
        if (settings.header() && isOneColumnOfDecimalCommas()) {
            return ';';
        }
        var splits = new ArrayList<Split>();
        var bytes = new String(head, ISO_8859_1);
        for (int i = 0; i < CANDIDATES.length(); i++) {
            char candidate = CANDIDATES.charAt(i);
            if (bytes.indexOf(candidate) >= 0) {
                List<Integer> widths = widths(Dialect.of(candidate, settings, unread));
                splits.add(new Split(candidate, widths, candidate == usual, usual == ','));
            }
        }
        return splits.stream()
                .filter(split -> split.score() > 0)
                .max(Split.ORDER)
                .map(Split::delimiter)
                .orElse(usual);
    }

    /** One name above numbers of which some have a comma, as in "amount", "1,5", "2". */
    private boolean isOneColumnOfDecimalCommas() {
        return DECIMAL_COMMAS.matcher(start).matches()
                && start.contains(",")
                && start.chars().noneMatch(c -> c != ',' && CANDIDATES.indexOf(c) >= 0);
    }

    /** The number of cells in each of the first rows that are not blank. */
    private List<Integer> widths(Dialect dialect) throws IOException {
        var widths = new ArrayList<Integer>();
        var row = new Cells(false);
        for (Cells.Source rows = headRows(dialect); widths.size() < SAMPLE_ROWS && rows.next(row); ) {
            if (row.extent() > 0 && !row.isComment()) {
                widths.add(row.count());
            }
        }
        return widths;
    }

    /** The rows of the head, up to one that it ends in or that this dialect cannot split. */
    private Cells.Source headRows(Dialect dialect) {
        var scanner = new CsvScanner(new ByteArrayInputStream(head), Math.min(head.length, 4096), dialect, budget);
        return new Cells.Source() {
            private boolean failed;

            @Override
            public boolean next(Cells row) throws IOException {
                try {
                    return !failed && scanner.next(row);
                } catch (FormatException _) {
                    failed = true;
                    return true;
                }
            }
        };
    }
}
