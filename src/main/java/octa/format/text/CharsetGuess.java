package octa.format.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Asks ICU which charset a stretch of bytes is in. */
final class CharsetGuess {
    /** Latin scripts have an accent here and there. In other scripts, whole words lie outside ASCII. */
    private static final Pattern OTHER_SCRIPT = Pattern.compile("([\\x80-\\xff])(?!\\1)[\\x80-\\xff]{3}");

    private static final Pattern LATIN_OR_WIDE = Pattern.compile("ISO-8859-[129]|windows-125[024]|UTF-(16|32).*");

    /** ICU gives ten points for each of the first fifteen characters that looks like UTF-16. */
    private static final int WIDE_CHARACTERS = 15;

    private static final int MOSTLY_UTF_8 = 80;

    private CharsetGuess() {}

    /** UTF-16 in one of its byte orders, if text without a byte order mark is that. */
    static Optional<Charset> wide(byte[] start) {
        int enough = 5 * Math.min(start.length / 2, WIDE_CHARACTERS);
        return matches(start)
                .filter(match -> match.getName().startsWith("UTF-16") && match.getConfidence() > enough)
                .map(match -> Charset.forName(match.getName()))
                .findFirst();
    }

    /**
     * The charset of bytes that are not valid UTF-8. A table has too few words for ICU to tell the Latin charsets
     * apart, so the commonest one stands for them all.
     */
    static Charset narrow(byte[] stretch) {
        boolean otherScript =
                OTHER_SCRIPT.matcher(new String(stretch, ISO_8859_1)).find();
        return matches(stretch)
                .filter(match -> match.getName().equals("UTF-8")
                        ? match.getConfidence() >= MOSTLY_UTF_8
                        : otherScript && !LATIN_OR_WIDE.matcher(match.getName()).matches())
                .map(match -> javaName(match.getName()))
                .filter(Charset::isSupported)
                .findFirst()
                .map(Charset::forName)
                .orElseGet(() -> Charset.forName("windows-1252"));
    }

    /** The likeliest first. */
    private static Stream<CharsetMatch> matches(byte[] bytes) {
        return Stream.of(new CharsetDetector().setText(bytes).detectAll());
    }

    /** Windows adds characters to these, and most such files come from Windows. */
    private static String javaName(String name) {
        return switch (name) {
            case "Shift_JIS" -> "windows-31j";
            case "EUC-KR" -> "x-windows-949";
            case "ISO-8859-8-I" -> "windows-1255";
            default -> name;
        };
    }
}
