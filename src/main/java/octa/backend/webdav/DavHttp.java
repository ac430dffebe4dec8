package octa.backend.webdav;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import octa.backend.http.HttpProxy;
import octa.backend.http.PacedSocket;
import octa.backend.http.TrustedCertificates;
import octa.config.Environment;
import octa.storage.connection.Connection;
import octa.storage.connection.WebAddress;
import org.apache.http.Header;
import org.apache.http.HttpHost;
import org.apache.http.HttpResponse;
import org.apache.http.auth.AuthScope;
import org.apache.http.auth.UsernamePasswordCredentials;
import org.apache.http.client.config.RequestConfig;
import org.apache.http.client.protocol.HttpClientContext;
import org.apache.http.config.SocketConfig;
import org.apache.http.conn.socket.ConnectionSocketFactory;
import org.apache.http.conn.socket.PlainConnectionSocketFactory;
import org.apache.http.conn.ssl.SSLConnectionSocketFactory;
import org.apache.http.impl.auth.BasicScheme;
import org.apache.http.impl.client.BasicCredentialsProvider;
import org.apache.http.impl.client.CloseableHttpClient;
import org.apache.http.impl.client.HttpClients;
import org.apache.http.impl.conn.DefaultHttpClientConnectionOperator;
import org.apache.http.impl.conn.PoolingHttpClientConnectionManager;
import org.apache.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;

/** The HTTP client of one saved connection: its login, certificates, proxies and timeouts. */
final class DavHttp {
    private final Connection connection;
    private final Environment environment;
    private final Duration timeout;
    private final @Nullable UsernamePasswordCredentials login;
    private final RequestConfig config;
    private final CloseableHttpClient http;
    private final Map<String, ConnectionSocketFactory> sockets = new ConcurrentHashMap<>();
    private final Map<HttpHost, Optional<HttpProxy>> proxies = new ConcurrentHashMap<>();

    DavHttp(Connection connection, Environment environment, Duration timeout) {
        this.connection = connection;
        this.environment = environment;
        this.timeout = timeout;
        String password = connection.secret(environment).orElse("");
        this.login = connection
                .get(Connection.Key.USER)
                .map(user -> new UsernamePasswordCredentials(user, password))
                .orElse(null);
        int millis = Math.clamp(timeout.toMillis(), 1, Integer.MAX_VALUE);
        this.config = RequestConfig.custom()
                .setConnectTimeout(millis)
                .setSocketTimeout(millis)
                .setNormalizeUri(false)
                .build();
        var pool = new PoolingHttpClientConnectionManager(
                new DefaultHttpClientConnectionOperator(
                        scheme -> sockets.computeIfAbsent(scheme, this::socketFactory), null, null),
                null,
                -1,
                TimeUnit.MILLISECONDS);
        // A stream never waits for another's connection. The callers bound how many there are.
        pool.setMaxTotal(Integer.MAX_VALUE);
        pool.setDefaultMaxPerRoute(Integer.MAX_VALUE);
        pool.setDefaultSocketConfig(SocketConfig.custom().setSoTimeout(millis).build());
        this.http = HttpClients.custom()
                .setUserAgent("octa")
                .setConnectionManager(pool)
                .disableAutomaticRetries()
                .disableRedirectHandling()
                .disableContentCompression()
                .disableConnectionState()
                .build();
    }

    DavCall call(URI url, boolean withLogin) {
        HttpHost target = host(url);
        var credentials = new BasicCredentialsProvider();
        var known = new KnownLogins();
        if (login != null && withLogin) {
            credentials.setCredentials(new AuthScope(target), login);
            // Sent at once, to save a round trip. A server that wants Digest says so, and gets it.
            known.put(target, new BasicScheme(UTF_8));
        }
        HttpClientContext context = HttpClientContext.create();
        context.setRequestConfig(config);
        proxies.computeIfAbsent(target, _ -> HttpProxy.of(url, environment)).ifPresent(proxy -> {
            var through = new HttpHost(proxy.host(), proxy.port());
            context.setRequestConfig(
                    RequestConfig.copy(config).setProxy(through).build());
            if (proxy.user() != null) {
                credentials.setCredentials(
                        new AuthScope(through), new UsernamePasswordCredentials(proxy.user(), proxy.password()));
            }
        });
        context.setCredentialsProvider(credentials);
        context.setAuthCache(known);
        return new DavCall(http, context);
    }

    static @Nullable String header(HttpResponse response, String name) {
        Header header = response.getFirstHeader(name);
        return header == null ? null : header.getValue();
    }

    /** The scheme, host and port of a URL, in one spelling. */
    static HttpHost host(URI url) {
        // URI finds no host in a name with an underscore.
        HttpHost loose = url.getHost() != null
                ? new HttpHost(url.getHost(), url.getPort())
                : HttpHost.create(url.getRawAuthority());
        return host(url.getScheme(), loose.getHostName(), loose.getPort());
    }

    static HttpHost host(String scheme, String name, int port) {
        boolean isDefault = port == WebAddress.defaultPort(scheme.equalsIgnoreCase("https"));
        return new HttpHost(name.toLowerCase(Locale.ROOT), isDefault ? -1 : port, scheme);
    }

    /** Made on first use, since reading the trusted certificates takes a while. */
    private ConnectionSocketFactory socketFactory(String scheme) {
        if (scheme.equals("https")) {
            return new SSLConnectionSocketFactory(
                    TrustedCertificates.context(connection.get(Connection.Key.CA_FILE), environment)) {
                @Override
                public Socket createSocket(HttpContext context) {
                    return new PacedSocket(timeout);
                }
            };
        }
        return new PlainConnectionSocketFactory() {
            @Override
            public Socket createSocket(HttpContext context) {
                return new PacedSocket(timeout);
            }
        };
    }
}
