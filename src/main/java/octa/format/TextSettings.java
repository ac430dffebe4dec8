package octa.format;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Objects;
import octa.error.OctaException;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about how text tables and workbooks are written. Whatever is null is worked out for each file.
 *
 * @param headerRow the header's line, or its row in a sheet, from 1
 * @param footerRows how many rows at the end are not data, without counting blank ones
 * @param sheet a sheet's name, or else its place among the tabs, from 1
 * @param quote may be {@link #NONE}, as may {@code escape} and {@code comment}
 */
public record TextSettings(
        @Nullable Character delimiter,
        boolean header,
        List<String> nullValues,
        @Nullable Charset encoding,
        @Nullable Integer headerRow,
        @Nullable Integer footerRows,
        @Nullable String sheet,
        @Nullable Character quote,
        @Nullable Character escape,
        @Nullable Character comment) {
    /** Says that the file has no such character. */
    public static final char NONE = '\uFFFF';

    public static final int MAX_FOOTER_ROWS = 1000;
    public static final TextSettings DETECTED = of(null, true, List.of());

    public TextSettings {
        nullValues = List.copyOf(nullValues);
        if (headerRow != null && headerRow < 1) {
            throw new OctaException("header row " + headerRow + ": expected a line number, from 1");
        }
        if (headerRow != null && !header) {
            throw new OctaException("--header-row (header_row) cannot be used with --no-header (header: false)");
        }
        if (footerRows != null && (footerRows < 0 || footerRows > MAX_FOOTER_ROWS)) {
            throw new OctaException("footer rows " + footerRows + ": expected a number from 0 to " + MAX_FOOTER_ROWS);
        }
        // An escape that is the quote means that quotes are doubled, which is always understood.
        if (escape != null && escape.equals(Objects.requireNonNullElse(quote, '"'))) {
            escape = NONE;
        }
        String used = text(delimiter) + text(quote) + text(escape) + text(comment);
        if (used.chars().distinct().count() < used.length()) {
            throw new OctaException("the delimiter, quote, escape and comment characters must all differ");
        }
    }

    /** Takes the delimiter as a user types it: one character, or {@code \t} or {@code tab}. */
    public static TextSettings of(@Nullable String delimiter, boolean header, List<String> nullValues) {
        Character parsed = delimiter == null ? null : delimiter(delimiter);
        return new TextSettings(parsed, header, nullValues, null, null, null, null, null, null, null);
    }

    public TextSettings withEncoding(@Nullable String name) {
        Charset charset = name == null ? null : charset(name);
        return new TextSettings(
                delimiter, header, nullValues, charset, headerRow, footerRows, sheet, quote, escape, comment);
    }

    public TextSettings withNullValues(List<String> others) {
        return new TextSettings(
                delimiter, header, others, encoding, headerRow, footerRows, sheet, quote, escape, comment);
    }

    public TextSettings withPlace(@Nullable String sheet, @Nullable Integer headerRow, @Nullable Integer footerRows) {
        return new TextSettings(
                delimiter, header, nullValues, encoding, headerRow, footerRows, sheet, quote, escape, comment);
    }

    /** Takes each as a user types it: one character, or {@code none}. */
    public TextSettings withMarks(@Nullable String quote, @Nullable String escape, @Nullable String comment) {
        return new TextSettings(
                delimiter,
                header,
                nullValues,
                encoding,
                headerRow,
                footerRows,
                sheet,
                mark("quote", quote),
                mark("escape", escape),
                mark("comment", comment));
    }

    public ReadOptions forExtension(String extension) {
        return new ReadOptions(extension, this);
    }

    private static String text(@Nullable Character mark) {
        return mark == null || mark == NONE ? "" : mark.toString();
    }

    private static char delimiter(String typed) {
        if (typed.equals("\\t") || typed.equalsIgnoreCase("tab")) {
            return '\t';
        }
        if (typed.length() != 1 || "\"\r\n".contains(typed)) {
            throw new OctaException("delimiter '" + typed
                    + "': expected one character other than a quote or a line break, or \\t for a tab");
        }
        return typed.charAt(0);
    }

    private static @Nullable Character mark(String role, @Nullable String typed) {
        if (typed == null) {
            return null;
        }
        if (typed.isEmpty() || typed.equalsIgnoreCase("none")) {
            return NONE;
        }
        if (!typed.matches("[!-~]")) {
            throw new OctaException(role + " '" + typed + "': expected one visible ASCII character, or none");
        }
        return typed.charAt(0);
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException _) {
            throw new OctaException(
                    "encoding '" + name + "': expected a name such as UTF-8, UTF-16LE, windows-1252 or Shift_JIS");
        }
    }
}
