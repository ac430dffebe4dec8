package octa.backend.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.URI;
import java.net.URL;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import octa.config.Environment;
import octa.storage.connection.WebAddress;
import org.jspecify.annotations.Nullable;

/**
 * The proxy, certificates and timeout of an object store's requests. The JDK's blocking client suits virtual threads: it
 * never waits for a free connection, keeps one whose body was read to its end, and drops one that is closed early.
 */
public final class Transport {
    /** How to reach one server. {@code login} answers the proxy. */
    public record Route(Proxy proxy, @Nullable Authenticator login) {}

    private static final int LONGEST_ERROR = 16 * 1024;

    static {
        // The JDK reads these once, at its first request. By default it keeps five idle connections to a server.
        System.getProperties().putIfAbsent("http.maxConnections", "512");
        System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
    }

    private final Environment environment;
    private final Duration timeout;
    private final Supplier<SSLContext> trust;
    private final Map<String, Route> routes = new ConcurrentHashMap<>();
    private @Nullable SSLContext tls;
    private @Nullable PacedTls sockets;

    private Transport(Environment environment, Duration timeout, Supplier<SSLContext> trust) {
        this.environment = environment;
        this.timeout = Duration.ofMillis(Math.clamp(timeout.toMillis(), 1, Integer.MAX_VALUE));
        this.trust = trust;
    }

    /** For a store at {@code server}. A bad proxy variable or certificate file is reported now. */
    public static Transport to(WebAddress server, Optional<String> caFile, Environment environment, Duration timeout) {
        var transport = new Transport(environment, timeout, () -> TrustedCertificates.context(caFile, environment));
        var _ = transport.route(server);
        if (server.secure()) {
            var _ = transport.tls();
        }
        return transport;
    }

    /** For a service that issues tokens. It may be public although the store is private, so both are trusted. */
    public static Transport forLogins(List<String> caFiles, Environment environment, Duration timeout) {
        return new Transport(environment, timeout, () -> TrustedCertificates.usualAnd(caFiles, environment));
    }

    public Duration timeout() {
        return timeout;
    }

    public synchronized SSLContext tls() {
        if (tls == null) {
            tls = trust.get();
        }
        return tls;
    }

    /** The JDK reuses a connection only for the factory that made it. */
    private synchronized PacedTls sockets() {
        if (sockets == null) {
            sockets = new PacedTls(tls().getSocketFactory(), timeout);
        }
        return sockets;
    }

    /** A request that is not yet sent. It follows no redirect, so that credentials go to one host only. */
    public HttpURLConnection open(URL url) throws IOException {
        Route route = route(url.getProtocol(), url.getAuthority());
        var request = (HttpURLConnection) url.openConnection(route.proxy());
        request.setConnectTimeout((int) timeout.toMillis());
        request.setReadTimeout((int) timeout.toMillis());
        request.setInstanceFollowRedirects(false);
        request.setUseCaches(false);
        if (route.login() != null) {
            request.setAuthenticator(route.login());
        }
        if (request instanceof HttpsURLConnection secure) {
            secure.setSSLSocketFactory(sockets());
            return secure;
        }
        return new PacedConnection(request, timeout);
    }

    /** Whether a request was answered with what it asked for, or a range of it. */
    public static boolean hasContent(int status) {
        return status == HttpURLConnection.HTTP_OK || status == HttpURLConnection.HTTP_PARTIAL;
    }

    public static Download download(HttpURLConnection answer, String versionHeader) throws IOException {
        InputStream body = answer.getInputStream();
        return new Download(
                answer.getResponseCode(), answer::getHeaderField, answer.getHeaderField(versionHeader), body, body);
    }

    /** Reads an error's text, which also frees its connection. */
    public static String errorText(HttpURLConnection answer) throws IOException {
        try (InputStream body = answer.getResponseCode() < 400 ? answer.getInputStream() : answer.getErrorStream()) {
            return body == null ? "" : new String(body.readNBytes(LONGEST_ERROR), UTF_8);
        }
    }

    public Route route(WebAddress server) {
        return route(server.url().getScheme(), server.url().getRawAuthority());
    }

    private Route route(String scheme, String authority) {
        return routes.computeIfAbsent(
                scheme + "://" + authority,
                server -> HttpProxy.of(URI.create(server), environment)
                        .map(proxy -> new Route(
                                new Proxy(Proxy.Type.HTTP, proxy.address()),
                                proxy.user() == null ? null : new ProxyLogin(proxy)))
                        .orElse(new Route(Proxy.NO_PROXY, null)));
    }

    private static final class ProxyLogin extends Authenticator {
        private final HttpProxy proxy;

        ProxyLogin(HttpProxy proxy) {
            this.proxy = proxy;
        }

        @Override
        protected @Nullable PasswordAuthentication getPasswordAuthentication() {
            return getRequestorType() == RequestorType.PROXY
                    ? new PasswordAuthentication(proxy.user(), proxy.password().toCharArray())
                    : null;
        }
    }
}
