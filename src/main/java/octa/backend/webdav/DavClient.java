package octa.backend.webdav;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.sardine.impl.methods.HttpPropFind;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import octa.backend.http.HttpFailures;
import octa.backend.http.HttpProxy;
import octa.backend.http.TrustedCertificates;
import octa.config.Environment;
import octa.storage.connection.Connection;
import octa.storage.connection.WebAddress;
import octa.storage.model.CanonicalLocation;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import org.apache.http.Header;
import org.apache.http.HttpHeaders;
import org.apache.http.HttpHost;
import org.apache.http.HttpResponse;
import org.apache.http.HttpStatus;
import org.apache.http.auth.AuthScope;
import org.apache.http.auth.UsernamePasswordCredentials;
import org.apache.http.client.config.RequestConfig;
import org.apache.http.client.methods.CloseableHttpResponse;
import org.apache.http.client.methods.HttpGet;
import org.apache.http.client.methods.HttpRequestBase;
import org.apache.http.client.protocol.HttpClientContext;
import org.apache.http.config.SocketConfig;
import org.apache.http.entity.ContentType;
import org.apache.http.entity.StringEntity;
import org.apache.http.impl.auth.BasicScheme;
import org.apache.http.impl.client.BasicAuthCache;
import org.apache.http.impl.client.BasicCredentialsProvider;
import org.apache.http.impl.client.CloseableHttpClient;
import org.apache.http.impl.client.HttpClients;
import org.jspecify.annotations.Nullable;

/**
 * The requests of one saved connection. It uses Sardine's requests and XML model but not its {@code Sardine} interface,
 * which hides an answer's headers and silently drops a member whose {@code href} is not a strict URI.
 */
final class DavClient {
    private static final String PROPERTIES = """
            <?xml version="1.0" encoding="utf-8"?>
            <propfind xmlns="DAV:"><prop><resourcetype/><getcontentlength/><getlastmodified/><getetag/></prop></propfind>
            """;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final int MAX_REDIRECTS = 5;

    private final Environment environment;
    private final boolean allowHttp;
    private final HttpHost origin;
    private final DavPath scope;
    private final @Nullable UsernamePasswordCredentials login;
    private final RequestConfig config;
    private final CloseableHttpClient http;
    private final Map<HttpHost, Optional<HttpProxy>> proxies = new ConcurrentHashMap<>();

    DavClient(Connection connection, Environment environment, Duration timeout) {
        WebAddress url = WebDavBackend.address(connection);
        String password = connection.secret(environment).orElse("");
        this.environment = environment;
        this.allowHttp = connection.flag(Connection.Key.ALLOW_HTTP);
        this.origin = host(url.secure() ? "https" : "http", url.host(), url.port());
        this.scope = DavPath.of(
                url.path() + "/" + connection.get(Connection.Key.PREFIX).orElse(""));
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
        var builder = HttpClients.custom()
                .setUserAgent("octa")
                // A stream never waits for another's connection. The callers bound how many there are.
                .setMaxConnTotal(Integer.MAX_VALUE)
                .setMaxConnPerRoute(Integer.MAX_VALUE)
                .setDefaultSocketConfig(
                        SocketConfig.custom().setSoTimeout(millis).build())
                .disableAutomaticRetries()
                .disableRedirectHandling()
                .disableContentCompression()
                .disableConnectionState();
        connection
                .get(Connection.Key.CA_FILE)
                .ifPresent(file -> builder.setSSLContext(TrustedCertificates.context(Optional.of(file), environment)));
        this.http = builder.build();
    }

    CanonicalLocation place(DavPath path) {
        String name = origin.getHostName();
        String host = name.equals("127.0.0.1") || name.equals("[::1]") ? "localhost" : name;
        // One server answers on both default ports.
        String port = origin.getPort() < 0 ? "" : ":" + origin.getPort();
        return new CanonicalLocation("dav:" + host + port, String.join("/", path.parts()));
    }

    /** The file or folder itself. */
    DavMember describe(DavPath path) throws StorageException {
        List<DavMember> found = propfind(path, path.asFile(), "0");
        return found.stream()
                .min(Comparator.comparingInt(member -> member.path().parts().size()))
                .orElseThrow(DavFailures::malformed)
                .orFail();
    }

    /** The folder and its members. */
    List<DavMember> list(DavPath folder) throws StorageException {
        return propfind(folder, folder.asFolder(), "1");
    }

    /** A download may be sent on to other storage, which is not told the password. */
    CloseableHttpResponse get(DavPath path, @Nullable String range) throws StorageException {
        URI url = URI.create(origin.toURI() + path.asFile());
        for (int hops = 0; hops <= MAX_REDIRECTS; hops++) {
            var request = new HttpGet(url);
            request.setHeader(HttpHeaders.ACCEPT_ENCODING, "identity");
            request.setHeader(HttpHeaders.CACHE_CONTROL, "no-cache");
            if (range != null) {
                request.setHeader(HttpHeaders.RANGE, range);
            }
            CloseableHttpResponse response = send(request);
            Optional<URI> next = redirect(response, url);
            if (next.isEmpty()) {
                return response;
            }
            url = next.get();
            if (!"https".equalsIgnoreCase(url.getScheme())
                    && !(allowHttp && "http".equalsIgnoreCase(url.getScheme()))) {
                throw new StorageException(Code.IO_ERROR, "the server redirects to an address that is not https://");
            }
        }
        throw new StorageException(Code.IO_ERROR, "the server redirects too many times");
    }

    private List<DavMember> propfind(DavPath path, String spelling, String depth) throws StorageException {
        URI url = URI.create(origin.toURI() + spelling);
        var request = new HttpPropFind(url);
        request.setDepth(depth);
        request.setEntity(new StringEntity(PROPERTIES, ContentType.TEXT_XML.withCharset(UTF_8)));
        try (CloseableHttpResponse response = send(request)) {
            Optional<URI> next = redirect(response, url);
            if (next.isEmpty()) {
                int status = response.getStatusLine().getStatusCode();
                if (status != HttpStatus.SC_MULTI_STATUS || response.getEntity() == null) {
                    throw DavFailures.ofStatus(status);
                }
                return DavMember.parse(response.getEntity().getContent(), path);
            }
            String moved = Objects.requireNonNullElse(next.get().getRawPath(), "");
            if (!spelling.endsWith("/")
                    && moved.endsWith("/")
                    && path.resolve(moved).equals(path)) {
                return propfind(path, path.asFolder(), depth);
            }
            // Following it could leave a sandbox, or compare a folder with itself.
            throw new StorageException(
                    Code.IO_ERROR,
                    "the server redirects to " + host(next.get()).toURI() + moved + "; use that address");
        } catch (IOException e) {
            throw HttpFailures.of(e);
        }
    }

    static @Nullable String header(HttpResponse response, String name) {
        Header header = response.getFirstHeader(name);
        return header == null ? null : header.getValue();
    }

    /** Closes the answer if it is a redirect. */
    private static Optional<URI> redirect(CloseableHttpResponse response, URI from) throws StorageException {
        Header location = response.getFirstHeader(HttpHeaders.LOCATION);
        if (location == null || !REDIRECTS.contains(response.getStatusLine().getStatusCode())) {
            return Optional.empty();
        }
        try (response) {
            URI next = from.resolve(new URI(location.getValue().replace(" ", "%20")));
            if (next.getHost() != null) {
                return Optional.of(next);
            }
        } catch (URISyntaxException | IOException e) {
            // The address may be signed, so it is not repeated.
        }
        throw new StorageException(Code.IO_ERROR, "the server redirects to an address that is not valid");
    }

    private CloseableHttpResponse send(HttpRequestBase request) throws StorageException {
        URI url = request.getURI();
        HttpHost target = host(url);
        var credentials = new BasicCredentialsProvider();
        var known = new BasicAuthCache();
        if (login != null
                && target.equals(origin)
                && scope.contains(scope.resolve(Objects.requireNonNullElse(url.getRawPath(), "/")))) {
            credentials.setCredentials(new AuthScope(target), login);
            // Sent at once, to save a round trip. A server that wants Digest says so, and gets it.
            known.put(target, new BasicScheme(UTF_8));
        }
        request.setConfig(config);
        proxies.computeIfAbsent(target, _ -> HttpProxy.of(url, environment)).ifPresent(proxy -> {
            var through = new HttpHost(proxy.host(), proxy.port());
            request.setConfig(RequestConfig.copy(config).setProxy(through).build());
            if (proxy.user() != null) {
                credentials.setCredentials(
                        new AuthScope(through), new UsernamePasswordCredentials(proxy.user(), proxy.password()));
            }
        });
        HttpClientContext context = HttpClientContext.create();
        context.setCredentialsProvider(credentials);
        context.setAuthCache(known);
        try {
            return http.execute(target, request, context);
        } catch (IOException e) {
            throw HttpFailures.of(e);
        }
    }

    private static HttpHost host(URI url) {
        // URI finds no host in a name with an underscore.
        HttpHost loose = url.getHost() != null
                ? new HttpHost(url.getHost(), url.getPort())
                : HttpHost.create(url.getRawAuthority());
        return host(url.getScheme(), loose.getHostName(), loose.getPort());
    }

    private static HttpHost host(String scheme, String name, int port) {
        boolean isDefault = port == WebAddress.defaultPort(scheme.equalsIgnoreCase("https"));
        return new HttpHost(name.toLowerCase(Locale.ROOT), isDefault ? -1 : port, scheme);
    }
}
