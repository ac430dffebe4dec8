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
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import octa.config.Environment;
import octa.storage.connection.WebAddress;
import org.jspecify.annotations.Nullable;

/**
 * The one HTTP stack under all three SDKs. The JDK's blocking client suits virtual threads: it never waits for a free
 * connection, keeps one whose body was read to its end, and drops one that is closed in the middle of a large body.
 */
public final class Transport {
    private static final int LONGEST_ERROR = 16 * 1024;

    static {
        // The JDK reads these once, at its first request. By default it keeps five idle connections to a server.
        System.getProperties().putIfAbsent("http.maxConnections", "512");
        System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
    }

    private final Environment environment;
    private final int timeoutMillis;
    private final @Nullable SSLSocketFactory tls;
    private final Map<String, Route> routes = new ConcurrentHashMap<>();

    public Transport(Environment environment, Duration timeout, Optional<String> caFile) {
        this.environment = environment;
        this.timeoutMillis = Math.clamp(timeout.toMillis(), 1, Integer.MAX_VALUE);
        this.tls = caFile.map(
                        _ -> TrustedCertificates.context(caFile, environment).getSocketFactory())
                .orElse(null);
    }

    public int timeoutMillis() {
        return timeoutMillis;
    }

    /** Reports a bad proxy variable now, before an SDK could wrap the complaint. */
    public void checkRoute(WebAddress server) {
        route(server.url().getScheme(), server.url().getRawAuthority());
    }

    /** A request that is not yet sent. It follows no redirect, so that credentials go to one host only. */
    public HttpURLConnection open(URL url) throws IOException {
        Route route = route(url.getProtocol(), url.getAuthority());
        var request = (HttpURLConnection) url.openConnection(route.proxy());
        request.setConnectTimeout(timeoutMillis);
        request.setReadTimeout(timeoutMillis);
        request.setInstanceFollowRedirects(false);
        request.setUseCaches(false);
        if (route.login() != null) {
            request.setAuthenticator(route.login());
        }
        if (tls != null && request instanceof HttpsURLConnection secure) {
            secure.setSSLSocketFactory(tls);
        }
        return request;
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

    /** The answer's body, whatever its status. */
    public static InputStream body(HttpURLConnection answer) throws IOException {
        InputStream body = answer.getResponseCode() < 400 ? answer.getInputStream() : answer.getErrorStream();
        return body == null ? InputStream.nullInputStream() : body;
    }

    /** Reads a refusal's text, which also frees its connection. */
    public static String errorText(HttpURLConnection answer) throws IOException {
        try (InputStream body = body(answer)) {
            return new String(body.readNBytes(LONGEST_ERROR), UTF_8);
        }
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

    private record Route(Proxy proxy, @Nullable Authenticator login) {}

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
