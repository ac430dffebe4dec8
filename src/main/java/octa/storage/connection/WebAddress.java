package octa.storage.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import octa.error.OctaException;

/**
 * A server's base URL.
 *
 * @param host in lower case
 * @param rawPath as it was written, without a last slash
 */
public record WebAddress(boolean secure, String host, int port, String rawPath) {
    private static final Pattern URL =
            Pattern.compile("(?i)(https?)://(\\[[0-9a-f:.]+]|[\\w.-]+)(?::([1-9][0-9]{0,4}))?(/[^?#]*)?");

    /** Throws {@link IllegalArgumentException}, which names {@code key} and does not repeat the text. */
    public static WebAddress parse(String text, String key) {
        Matcher url = URL.matcher(text);
        if (url.matches()) {
            boolean secure = url.group(1).equalsIgnoreCase("https");
            int port = url.group(3) == null ? defaultPort(secure) : Integer.parseInt(url.group(3));
            String path = Objects.requireNonNullElse(url.group(4), "").replaceFirst("/+$", "");
            var address = new WebAddress(secure, url.group(2).toLowerCase(Locale.ROOT), port, path);
            if (port <= 65_535 && !ConnectionScope.climbs(address.path())) {
                return address;
            }
        }
        throw new IllegalArgumentException(
                key + " must be of the form https://host[:port][/path], with no login, query or .. in it");
    }

    /** An object store's address. A complaint names {@code source} and not the text, which may hold a token. */
    public static WebAddress server(String source, String text) {
        try {
            WebAddress address = parse(text.strip(), source);
            address.url().parseServerAuthority();
            return address;
        } catch (IllegalArgumentException | URISyntaxException e) {
            throw new OctaException(source + " is not of the form https://host[:port][/path]");
        }
    }

    /** The {@code endpoint} of a connection to an object store. */
    public static Optional<WebAddress> endpoint(Connection connection) {
        return connection
                .get(Connection.Key.ENDPOINT)
                .map(text -> server("connection " + connection.name() + ": endpoint", text));
    }

    /** The path, decoded. */
    public String path() {
        return new String(decode(rawPath), UTF_8);
    }

    public URI url() {
        return URI.create(toString());
    }

    /** The host, port and path, alike for every spelling. One server is taken to answer on both default ports. */
    public String identity() {
        String name = host.replaceFirst("\\.$", "");
        return (name.equals("127.0.0.1") || name.equals("[::1]") ? "localhost" : name) + portSuffix() + rawPath;
    }

    @Override
    public String toString() {
        return (secure ? "https://" : "http://") + host + portSuffix() + rawPath;
    }

    private String portSuffix() {
        return port == defaultPort(secure) ? "" : ":" + port;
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
