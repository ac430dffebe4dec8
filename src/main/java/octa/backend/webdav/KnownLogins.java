package octa.backend.webdav;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import octa.storage.connection.WebAddress;
import org.apache.http.HttpHost;
import org.apache.http.auth.AuthScheme;
import org.apache.http.client.AuthCache;
import org.jspecify.annotations.Nullable;

/** How to log in to each host of one request. HttpClient's own cache serialises its values, which a native image cannot. */
final class KnownLogins implements AuthCache {
    private final Map<String, AuthScheme> schemes = new HashMap<>();

    @Override
    public void put(HttpHost host, AuthScheme scheme) {
        schemes.put(key(host), scheme);
    }

    @Override
    public @Nullable AuthScheme get(HttpHost host) {
        return schemes.get(key(host));
    }

    @Override
    public void remove(HttpHost host) {
        schemes.remove(key(host));
    }

    @Override
    public void clear() {
        schemes.clear();
    }

    /** HttpClient fills in a default port before it asks. */
    private static String key(HttpHost host) {
        int port = host.getPort() < 0 ? WebAddress.defaultPort("https".equals(host.getSchemeName())) : host.getPort();
        return host.getHostName().toLowerCase(Locale.ROOT) + ":" + port;
    }
}
