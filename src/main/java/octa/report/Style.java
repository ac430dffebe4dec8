package octa.report;

import java.util.ArrayList;
import java.util.List;

/** How text for people is laid out: to which width, and whether in colour. */
public record Style(int width, boolean colour) {
    public enum Tone {
        GOOD("1;32"),
        BAD("1;31"),
        CAUTION("1;33"),
        NOTE("1;36"),
        STRONG("1"),
        FAINT("2"),
        MARK("7");

        private final String code;

        Tone(String code) {
            this.code = code;
        }
    }

    public String paint(Tone tone, String text) {
        return colour && !text.isEmpty() ? "\033[" + tone.code + "m" + text + "\033[0m" : text;
    }

    /** Adds spaces up to a number of terminal columns. */
    public static String pad(String text, int columns) {
        return text + " ".repeat(Math.max(0, columns - columnsOf(text)));
    }

    /** The terminal columns that text takes: none for paint or an accent, two for a CJK character or an emoji. */
    public static int columnsOf(String text) {
        int columns = 0;
        for (int at = 0; at < text.length(); ) {
            int c = text.codePointAt(at);
            int paintEnd = c == '\033' ? text.indexOf('m', at) : -1;
            columns += paintEnd < 0 ? columnsOf(c) : 0;
            at = paintEnd < 0 ? at + Character.charCount(c) : paintEnd + 1;
        }
        return columns;
    }

    private static int columnsOf(int c) {
        if (c < 0x300) {
            return 1;
        }
        int type = Character.getType(c);
        if (type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK || type == Character.FORMAT) {
            return 0;
        }
        boolean wide = Character.isIdeographic(c)
                || Character.isEmojiPresentation(c)
                || (c >= 0x1100 && c <= 0x115F)
                || (c >= 0x2E80 && c <= 0xA4CF)
                || (c >= 0xAC00 && c <= 0xD7A3)
                || (c >= 0xFF01 && c <= 0xFF60);
        return wide ? 2 : 1;
    }

    /** Breaks text at spaces, into lines that fit after an indent. A longer word stays whole. */
    public List<String> wrap(String text, int indent) {
        List<String> lines = new ArrayList<>();
        var line = new StringBuilder();
        int columns = 0;
        for (String word : text.split(" ", -1)) {
            if (columns > 0 && indent + columns + 1 + columnsOf(word) > width) {
                lines.add(line.toString());
                line.setLength(0);
                columns = 0;
            }
            line.append(columns > 0 ? " " : "").append(word);
            columns += (columns > 0 ? 1 : 0) + columnsOf(word);
        }
        lines.add(line.toString());
        return lines;
    }
}
