package octa.storage.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.HexFormat;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A connection's {@code url} or {@code endpoint}.
 *
 * @param path decoded, and with its slashes as written
 */
public record WebAddress(boolean secure, String host, int port, String path) {
    private static final Pattern URL =
            Pattern.compile("(?i)(https?)://(\\[[0-9a-f:.]+]|[\\w.-]+)(?::([1-9][0-9]{0,4}))?(/[^?#]*)?");

    /** Throws {@link IllegalArgumentException}, which names {@code key} and does not repeat the text. */
    public static WebAddress parse(String text, String key) {
        Matcher url = URL.matcher(text);
        if (url.matches()) {
            boolean secure = url.group(1).equalsIgnoreCase("https");
            int port = url.group(3) == null ? defaultPort(secure) : Integer.parseInt(url.group(3));
            String path = new String(decode(Objects.requireNonNullElse(url.group(4), "")), UTF_8);
            if (port <= 65_535 && !ConnectionScope.climbs(path)) {
                return new WebAddress(secure, url.group(2), port, path);
            }
        }
        throw new IllegalArgumentException(
                key + " must be of the form https://host[:port][/path], with no login, query or .. in it");
    }

    public static int defaultPort(boolean secure) {
        return secure ? 443 : 80;
    }

    /** Undoes percent-encoding. A plus sign, and a percent sign that starts no escape, stand for themselves. */
    public static byte[] decode(String text) {
        byte[] in = text.getBytes(UTF_8);
        var out = new ByteArrayOutputStream(in.length);
        for (int i = 0; i < in.length; i++) {
            if (in[i] == '%'
                    && i + 2 < in.length
                    && HexFormat.isHexDigit(in[i + 1])
                    && HexFormat.isHexDigit(in[i + 2])) {
                out.write(HexFormat.fromHexDigit(in[i + 1]) << 4 | HexFormat.fromHexDigit(in[i + 2]));
                i += 2;
            } else {
                out.write(in[i]);
            }
        }
        return out.toByteArray();
    }
}
