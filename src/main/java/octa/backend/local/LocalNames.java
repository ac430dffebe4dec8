package octa.backend.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.HexFormat;

/** The true bytes of a file's name. */
final class LocalNames {
    private static final boolean TEXT_IS_EXACT = "UTF-8".equals(System.getProperty("sun.jnu.encoding"))
            || System.getProperty("os.name", "").startsWith("Windows");

    private LocalNames() {}

    static byte[] bytes(Path path) {
        String name = String.valueOf(path.getFileName());
        if (TEXT_IS_EXACT && name.indexOf('\uFFFD') < 0) {
            return name.getBytes(UTF_8);
        }
        // Only the URI shows bytes that did not decode.
        String raw = path.toUri().getRawPath();
        int end = raw.endsWith("/") ? raw.length() - 1 : raw.length();
        var bytes = new ByteArrayOutputStream();
        int at = raw.lastIndexOf('/', end - 1) + 1;
        while (at < end) {
            int c = raw.codePointAt(at);
            if (c == '%') {
                bytes.write(HexFormat.fromHexDigits(raw, at + 1, at + 3));
                at += 3;
            } else {
                bytes.writeBytes(Character.toString(c).getBytes(UTF_8));
                at += Character.charCount(c);
            }
        }
        return bytes.toByteArray();
    }
}
