package octa.backend.bucket;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Optional;
import octa.error.OctaException;
import octa.storage.connection.Connection;

/** A server's base URL, in lower case where case does not count, without a default port or a last slash. */
public record Endpoint(URI url) {
    /** A complaint names {@code source}, the variable or key, and not the text, which may hold a token. */
    public static Endpoint parse(String source, String text) {
        String expected = source + " is not of the form https://host[:port][/path]";
        URI url;
        try {
            url = new URI(text.strip());
        } catch (URISyntaxException e) {
            throw new OctaException(expected);
        }
        String scheme = String.valueOf(url.getScheme()).toLowerCase(Locale.ROOT);
        if (!(scheme.equals("https") || scheme.equals("http"))
                || url.getHost() == null
                || url.getPort() > 65_535
                || url.getRawUserInfo() != null
                || url.getRawQuery() != null
                || url.getRawFragment() != null) {
            throw new OctaException(expected);
        }
        boolean usualPort = url.getPort() < 0 || url.getPort() == (scheme.equals("https") ? 443 : 80);
        return new Endpoint(URI.create(scheme + "://" + url.getHost().toLowerCase(Locale.ROOT)
                + (usualPort ? "" : ":" + url.getPort()) + url.getRawPath().replaceFirst("/+$", "")));
    }

    public static Optional<Endpoint> of(Connection connection) {
        return connection
                .get(Connection.Key.ENDPOINT)
                .map(text -> parse("connection " + connection.name() + ": endpoint", text));
    }

    public boolean isSecure() {
        return url.getScheme().equals("https");
    }

    /** The same for every spelling of one server. */
    public String identity() {
        String host = url.getHost().replaceFirst("\\.$", "");
        boolean loopback = host.equals("127.0.0.1") || host.equals("[::1]");
        return (loopback ? "localhost" : host) + (url.getPort() < 0 ? "" : ":" + url.getPort()) + url.getRawPath();
    }

    @Override
    public String toString() {
        return url.toString();
    }
}
