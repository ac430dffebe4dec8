package octa.backend.bucket;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import octa.testing.Access;

/** Gives prepared answers in turn, for what a real test server cannot be made to do. */
public final class FakeServer implements AutoCloseable {
    /** {@code target} is the path and query as they were sent, and {@code port} the client's. */
    public record Request(String method, String target, Headers headers, int port, String body) {}

    public interface Answer {
        void give(HttpExchange exchange) throws IOException, InterruptedException;
    }

    private final HttpServer server;
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Queue<Answer> answers = new ConcurrentLinkedQueue<>();
    private final List<Request> requests = new CopyOnWriteArrayList<>();

    public FakeServer() throws IOException {
        this(HttpServer.create());
    }

    public FakeServer(HttpServer unbound) throws IOException {
        server = unbound;
        server.bind(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 300);
        server.setExecutor(threads);
        server.createContext("/", this::handle);
        server.start();
    }

    private void handle(HttpExchange exchange) throws IOException {
        requests.add(new Request(
                exchange.getRequestMethod(),
                exchange.getRequestURI().toString(),
                exchange.getRequestHeaders(),
                exchange.getRemoteAddress().getPort(),
                new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
        try (exchange) {
            Answer answer = answers.poll();
            (answer == null ? of(418, "") : answer).give(exchange);
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }

    /** {@code headers} are names and values in turn. */
    public static Answer of(int status, String body, String... headers) {
        return exchange -> {
            for (int i = 0; i < headers.length; i += 2) {
                exchange.getResponseHeaders().add(headers[i], headers[i + 1]);
            }
            byte[] bytes = body.getBytes(UTF_8);
            exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
            exchange.getResponseBody().write(bytes);
        };
    }

    public FakeServer then(Answer answer) {
        answers.add(answer);
        return this;
    }

    public FakeServer then(int status, String body, String... headers) {
        return then(of(status, body, headers));
    }

    public List<Request> requests() {
        return requests;
    }

    public InetSocketAddress address() {
        return server.getAddress();
    }

    public String url() {
        return Access.httpUrl(address()).replace("http:", server instanceof HttpsServer ? "https:" : "http:");
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
