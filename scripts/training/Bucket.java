import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Just enough of S3, on the loopback address, to train the start-up cache: every bucket holds the same files of zeros.
 * It prints its port and serves until its input ends.
 */
final class Bucket {
    private static final int FILES = 300;
    private static final byte[] CONTENT = new byte[5000];
    private static final String LISTING = IntStream.range(0, FILES)
            .mapToObj(key -> "<Contents><Key>" + key + "</Key><LastModified>2026-01-01T00:00:00.000Z</LastModified>"
                    + "<ETag>\"1\"</ETag><Size>" + CONTENT.length + "</Size></Contents>")
            .collect(Collectors.joining(
                    "", "<ListBucketResult><IsTruncated>false</IsTruncated>", "</ListBucketResult>"));

    private Bucket() {}

    public static void main(String[] args) throws IOException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), FILES);
        server.createContext("/", Bucket::answer);
        server.start();
        System.out.println(server.getAddress().getPort());
        System.in.readAllBytes();
        server.stop(0);
    }

    private static void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            boolean listing =
                    String.valueOf(exchange.getRequestURI().getQuery()).contains("list");
            byte[] body = listing ? LISTING.getBytes(UTF_8) : CONTENT;
            exchange.getResponseHeaders().add("ETag", "\"1\"");
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
