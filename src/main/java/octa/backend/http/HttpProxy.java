package octa.backend.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import octa.config.Environment;
import octa.error.OctaException;
import org.jspecify.annotations.Nullable;

/** The proxy that {@code HTTPS_PROXY}, {@code HTTP_PROXY} and {@code NO_PROXY} choose for a server. */
public record HttpProxy(String host, int port, @Nullable String user, String password) {
    /** Empty if {@code server} is to be reached directly. */
    public static Optional<HttpProxy> of(URI server, Environment environment) {
        boolean secure = "https".equalsIgnoreCase(server.getScheme());
        String variable = secure ? "HTTPS_PROXY" : "HTTP_PROXY";
        int port = server.getPort() >= 0 ? server.getPort() : secure ? 443 : 80;
        String host = String.valueOf(server.getHost()).toLowerCase(Locale.ROOT);
        boolean direct = Arrays.stream(
                        eitherCase("NO_PROXY", environment).orElse("").split("[,\\s]+", -1))
                .anyMatch(rule -> exempts(rule.toLowerCase(Locale.ROOT), host, port));
        return direct ? Optional.empty() : eitherCase(variable, environment).map(url -> parse(variable, url));
    }

    public InetSocketAddress address() {
        return InetSocketAddress.createUnresolved(host, port);
    }

    private static Optional<String> eitherCase(String variable, Environment environment) {
        return environment.get(variable).or(() -> environment.get(variable.toLowerCase(Locale.ROOT)));
    }

    private static boolean exempts(String rule, String host, int port) {
        if (rule.contains("/")) {
            return inNetwork(rule, host);
        }
        String name = rule.replaceFirst("^\\*?\\.", "").replaceFirst(":" + port + "$", "");
        return rule.equals("*")
                || (!name.isEmpty()
                        && (host.equals(name) || host.equals("[" + name + "]") || host.endsWith("." + name)));
    }

    private static boolean inNetwork(String cidr, String host) {
        int slash = cidr.indexOf('/');
        try {
            byte[] network = InetAddress.ofLiteral(cidr.substring(0, slash)).getAddress();
            byte[] address = InetAddress.ofLiteral(host).getAddress();
            int freeBits = network.length * 8 - Integer.parseInt(cidr.substring(slash + 1));
            BigInteger difference = new BigInteger(1, network).xor(new BigInteger(1, address));
            return network.length == address.length && difference.bitLength() <= freeBits;
        } catch (IllegalArgumentException notAnAddress) {
            return false;
        }
    }

    // The value may hold a password, so neither it nor a parser's complaint about it is repeated.
    private static HttpProxy parse(String variable, String text) {
        String expected = variable + " is not of the form http://[user:password@]host[:port]";
        URI url;
        try {
            url = new URI(text.contains("://") ? text : "http://" + text);
        } catch (URISyntaxException e) {
            throw new OctaException(expected);
        }
        if (url.getHost() == null || !"http".equalsIgnoreCase(url.getScheme()) || url.getPort() > 65_535) {
            throw new OctaException(expected);
        }
        int port = url.getPort() < 0 ? 80 : url.getPort();
        if (url.getRawUserInfo() == null) {
            return new HttpProxy(url.getHost(), port, null, "");
        }
        String[] login = url.getRawUserInfo().split(":", 2);
        return new HttpProxy(url.getHost(), port, decode(login[0]), login.length > 1 ? decode(login[1]) : "");
    }

    private static String decode(String text) {
        return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
