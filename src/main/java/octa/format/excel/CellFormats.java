package octa.format.excel;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import octa.format.text.MemoryBudget;
import octa.format.text.ZipParts;
import org.jspecify.annotations.Nullable;

/** What each style makes of a number. A workbook has no date type, only numbers that are formatted as dates. */
final class CellFormats {
    enum Kind {
        NUMBER,
        DATE,
        TIME,
        DATE_AND_TIME,
        /** A count of hours that goes on past 24. */
        ELAPSED
    }

    /** Beside one of these, a zero is a fraction of a second or plain text, as in {@code hh:mm:ss+00:00}. */
    private static final Pattern DATE_PART = Pattern.compile("yy|dd|hh|ss|mm[-/:.]|h:m|s\\.0");

    private final List<Kind> styles;

    CellFormats(List<Kind> styles) {
        this.styles = styles;
    }

    static CellFormats read(ZipParts zip, @Nullable String part, MemoryBudget budget) throws IOException {
        var formats = new CellFormats(new ArrayList<>());
        if (part == null) {
            return formats;
        }
        var custom = new HashMap<Integer, Kind>();
        try (Xml xml = Xml.open(zip, part, budget)) {
            String section = "";
            while (xml.nextInside(0)) {
                if (xml.depth() == 2) {
                    section = xml.name();
                } else if (section.equals("numFmts") && xml.name().equals("numFmt")) {
                    budget.charge(64);
                    custom.put(id(xml), kind(xml.attribute("formatCode")));
                } else if (section.equals("cellXfs") && xml.name().equals("xf")) {
                    budget.charge(12);
                    formats.styles.add(custom.getOrDefault(id(xml), builtIn(id(xml))));
                }
            }
        }
        return formats;
    }

    Kind of(int style) {
        return style >= 0 && style < styles.size() ? styles.get(style) : Kind.NUMBER;
    }

    private static int id(Xml xml) {
        return Xml.index(xml.attribute("numFmtId"));
    }

    /** From 27 up they are East Asian and Thai. */
    static Kind builtIn(int id) {
        return switch (id) {
            case 14, 15, 16, 17, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58, 71, 72, 73, 74, 81 -> Kind.DATE;
            case 18, 19, 20, 21, 32, 33, 34, 35, 45, 47, 55, 56, 75, 76, 78, 80 -> Kind.TIME;
            case 22, 77 -> Kind.DATE_AND_TIME;
            case 46, 79 -> Kind.ELAPSED;
            default -> Kind.NUMBER;
        };
    }

    /** By the letters in the code's first section that are not quoted, escaped or in brackets. */
    static Kind kind(String formatCode) {
        String code = formatCode.toLowerCase(Locale.ROOT).replace("general", "");
        var letters = new StringBuilder();
        for (int at = 0; at < code.length() && code.charAt(at) != ';'; at++) {
            char c = code.charAt(at);
            if (c == '"' || c == '[') {
                int close = code.indexOf(c == '"' ? '"' : ']', at + 1);
                if (c == '[' && close > 0 && code.substring(at + 1, close).matches("h+|m+|s+")) {
                    return Kind.ELAPSED;
                }
                at = close < 0 ? code.length() : close;
            } else if (c == '\\' || c == '_' || c == '*') {
                at++;
            } else {
                letters.append(c);
            }
        }
        if (letters.indexOf("#") >= 0
                || (letters.indexOf("0") >= 0 && !DATE_PART.matcher(letters).find())) {
            return Kind.NUMBER;
        }
        boolean time = letters.indexOf("h") >= 0 || letters.indexOf("s") >= 0;
        boolean date = letters.indexOf("y") >= 0 || letters.indexOf("d") >= 0 || (!time && letters.indexOf("m") >= 0);
        if (date) {
            return time ? Kind.DATE_AND_TIME : Kind.DATE;
        }
        return time ? Kind.TIME : Kind.NUMBER;
    }
}
