package octa.format.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import octa.format.FormatException;
import octa.format.infer.ValueParser;
import octa.format.text.MemoryBudget;
import octa.format.text.ZipParts;
import org.jspecify.annotations.Nullable;

/**
 * The strings that cells refer to by number. Past the first 16 MiB, inference drops each string that can only
 * be text, since it needs just the type.
 */
final class SharedStrings {
    static final String NOT_KEPT = "(text, in a workbook too large to quote)";

    private static final byte[] NOT_KEPT_BYTES = NOT_KEPT.getBytes(UTF_8);
    private static final int KEPT_BYTES = 16 << 20;
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private final MemoryBudget budget;
    private byte[] bytes = new byte[0];
    /** For each kept string, its number and where it ends. */
    private int[] numbers = new int[0];

    private int[] ends = new int[0];
    private int kept;
    private int size;
    private long count;

    private SharedStrings(MemoryBudget budget) {
        this.budget = budget;
    }

    static SharedStrings read(
            ZipParts zip, @Nullable String part, List<String> nullValues, boolean keepAll, MemoryBudget budget)
            throws IOException {
        var strings = new SharedStrings(budget);
        if (part == null || !zip.has(part)) {
            return strings;
        }
        var parser = new ValueParser();
        try (Xml xml = Xml.open(zip, part, budget)) {
            while (xml.nextInside(0)) {
                if (xml.name().equals("si")) {
                    String text = richText(xml);
                    byte[] utf8 = text.getBytes(UTF_8);
                    boolean hasRoom = keepAll || strings.size + 8L * strings.kept < KEPT_BYTES;
                    if (hasRoom || !isPlainText(text.trim(), parser) || nullValues.contains(text.trim())) {
                        strings.keep(utf8);
                    }
                    strings.count++;
                }
            }
            xml.requireWholeText(keepAll);
        }
        return strings;
    }

    private static boolean isPlainText(String text, ValueParser parser) {
        byte[] utf8 = text.getBytes(UTF_8);
        return parser.isPlainText(utf8, 0, utf8.length);
    }

    /** The text of all the runs in the current element, without their phonetic readings. */
    static String richText(Xml xml) throws IOException {
        var text = new StringBuilder();
        int own = xml.depth();
        boolean phonetic = false;
        while (xml.nextInside(own)) {
            if (xml.depth() == own + 1) {
                phonetic = xml.name().equals("rPh");
            }
            if (!phonetic && xml.name().equals("t")) {
                xml.appendText(text);
            }
        }
        if (text.indexOf("_x") < 0) {
            return text.toString();
        }
        return ESCAPE.matcher(text)
                .replaceAll(escape ->
                        Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(escape.group(1)))));
    }

    private void keep(byte[] text) throws FormatException {
        if (kept == ends.length) {
            int more = kept / 2 + 64;
            budget.charge(4L * Integer.BYTES * more);
            numbers = Arrays.copyOf(numbers, kept + more);
            ends = Arrays.copyOf(ends, kept + more);
        }
        if (text.length > bytes.length - size) {
            int more = size / 2 + text.length;
            // Twice, since a copy is made.
            budget.charge(2L * more);
            bytes = Arrays.copyOf(bytes, bytes.length + more);
        }
        System.arraycopy(text, 0, bytes, size, text.length);
        size += text.length;
        numbers[kept] = (int) Math.min(count, Integer.MAX_VALUE);
        ends[kept++] = size;
    }

    boolean has(int number) {
        return number >= 0 && number < count;
    }

    byte[] utf8(int number) {
        int at = number < kept && numbers[number] == number ? number : Arrays.binarySearch(numbers, 0, kept, number);
        return at < 0 ? NOT_KEPT_BYTES : Arrays.copyOfRange(bytes, at == 0 ? 0 : ends[at - 1], ends[at]);
    }
}
