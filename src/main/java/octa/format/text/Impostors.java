package octa.format.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Locale;
import octa.format.FormatException;
import octa.format.FormatException.Code;
import org.jspecify.annotations.Nullable;

/** Says what a file is, when it is not what its extension says. */
public final class Impostors {
    private static final int HEAD = 1024;
    private static final List<String> ENCRYPTED = List.of("Salted__", "age-encryption.org/", "-----BEGIN PGP MESSAGE");
    private static final List<String> HTML = List.of("<!doctype", "<html", "<head>", "<body", "<table", "<!--", "<h1>");

    private Impostors() {}

    /** For a file that is known not to be of the expected format. */
    public static FormatException instead(String expected, byte[] head) {
        FormatException known = identify(expected, head);
        return known != null ? known : wrongFormat(expected, "plain text");
    }

    public static FormatException wrongFormat(String expected, String actual) {
        return new FormatException(Code.WRONG_FORMAT, "not " + expected + " as its name says, but " + actual);
    }

    /** Null where the bytes may be a text table. */
    static @Nullable FormatException identify(String expected, byte[] head) {
        String start = new String(head, 0, Math.min(head.length, HEAD), ISO_8859_1);
        if (startsWithAny(start, ENCRYPTED)) {
            return new FormatException(Code.ENCRYPTED, "encrypted: decrypt it first");
        }
        String actual = kind(start);
        return actual == null ? null : wrongFormat(expected, actual);
    }

    private static @Nullable String kind(String start) {
        String markup = start.stripLeading().toLowerCase(Locale.ROOT);
        if (startsWithAny(markup, HTML)) {
            return "an HTML page";
        }
        if (markup.startsWith("<?xml") || markup.startsWith("<error>")) {
            return "an XML document";
        }
        if (start.startsWith("version https://git-lfs")) {
            return "a Git LFS pointer";
        }
        if (start.startsWith("\037\213") || start.startsWith("(\265/\375")) {
            return start.startsWith("(") ? "zstd data, which needs .zst" : "gzip data, which needs .gz";
        }
        if (start.startsWith("PK\003\004")) {
            return "a zip archive or a workbook";
        }
        if (start.startsWith("PAR1\025") || start.startsWith("%PDF-")) {
            return start.startsWith("%") ? "a PDF document" : "a Parquet file";
        }
        return isBinary(start) ? "binary data" : null;
    }

    private static boolean startsWithAny(String text, List<String> prefixes) {
        for (String prefix : prefixes) {
            if (text.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    /** Text may hold a few controls, some of them as delimiters, and NULs as padding below its first line. */
    private static boolean isBinary(String start) {
        int controls = 0;
        boolean firstLine = true;
        for (int i = 0; i < start.length(); i++) {
            char c = start.charAt(i);
            firstLine &= c != '\n' && c != '\r';
            if (c == 0 && firstLine) {
                return true;
            }
            controls += (c > 1 && c < '\t') || (c > '\r' && c < 0x1A) ? 1 : 0;
        }
        return controls > 1 && controls * 40 > start.length();
    }
}
