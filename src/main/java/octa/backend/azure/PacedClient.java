package octa.backend.azure;

import com.azure.core.http.HttpClient;
import com.azure.core.http.HttpRequest;
import com.azure.core.http.HttpResponse;
import com.azure.core.http.jdk.httpclient.JdkHttpClientBuilder;
import com.azure.core.util.Configuration;
import com.azure.core.util.Context;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.time.Duration;
import octa.backend.http.Transport;
import octa.storage.connection.WebAddress;
import reactor.core.publisher.Mono;

/** The SDK's JDK client, with octa's proxy, certificates and timeout. */
record PacedClient(HttpClient jdk, Duration timeout) implements HttpClient {
    @SuppressWarnings("deprecation") // Configuration.NONE keeps the SDK from choosing a proxy of its own.
    static HttpClient to(WebAddress server, Transport transport) {
        Transport.Route route = transport.route(server);
        var jdk = java.net.http.HttpClient.newBuilder()
                .proxy(ProxySelector.of((InetSocketAddress) route.proxy().address()));
        if (route.login() != null) {
            jdk.authenticator(route.login());
        }
        if (server.secure()) {
            jdk.sslContext(transport.tls());
        }
        HttpClient client = new JdkHttpClientBuilder(jdk)
                .configuration(Configuration.NONE)
                .connectionTimeout(transport.timeout())
                .responseTimeout(transport.timeout())
                // The SDK's own read timeout changes threads for every 8 KiB, and does not see a drip.
                .readTimeout(Duration.ZERO)
                .build();
        return new PacedClient(client, transport.timeout());
    }

    @Override
    public Mono<HttpResponse> send(HttpRequest request) {
        return Mono.fromCallable(() -> sendSync(request, Context.NONE));
    }

    /** The context is dropped, since it may tell the client to read the whole body with no time limit. */
    @Override
    public HttpResponse sendSync(HttpRequest request, Context context) {
        return new PacedResponse(jdk.sendSync(request, Context.NONE), timeout);
    }
}
