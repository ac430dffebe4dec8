package octa.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Two large buckets compared by their listings. A stand-in for S3 serves them, since only the time for a page matters. */
final class ListingBench {
    private static final int KEYS = 300_000;
    private static final int PAGE = 1000;
    private static final Duration TIME_FOR_A_PAGE = Duration.ofMillis(100);

    private final Race race;
    private volatile List<String> keys = List.of();

    ListingBench(Race race) {
        this.race = race;
    }

    void run() throws Exception {
        HttpServer server = serve();
        try {
            compare(server, "numbered", i -> "exports/part-" + (10_000_000 + i) + ".parquet");
            compare(
                    server,
                    "random",
                    i -> UUID.nameUUIDFromBytes(("" + i).getBytes(UTF_8)).toString());
            compare(server, "nested", i -> "year=" + (2020 + i % 5) + "/day=" + i / 5 % 365 + "/file-" + i);
        } finally {
            server.stop(0);
        }
    }

    private HttpServer serve() throws IOException {
        // Otherwise each answer waits 40 ms for an acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 128);
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server.createContext("/", this::answer);
        server.start();
        return server;
    }

    private void compare(HttpServer server, String layout, IntFunction<String> name) throws Exception {
        keys = IntStream.range(0, KEYS).mapToObj(name).sorted().toList();
        String url = "http://127.0.0.1:" + server.getAddress().getPort();
        Path empty = Files.createTempDirectory("octa-bench");
        Entrant octa = Entrant.octa(
                        empty,
                        "--compare-folders",
                        "s3://old",
                        "s3://new",
                        "--use-checksums",
                        "--unlimited",
                        "--status",
                        "different,missing")
                .with(Map.of(
                        "AWS_ENDPOINT_URL", url,
                        "AWS_ACCESS_KEY_ID", "bench",
                        "AWS_SECRET_ACCESS_KEY", "bench",
                        "AWS_EC2_METADATA_DISABLED", "true",
                        "OCTA_CONFIG_DIR", empty.toString()));
        Entrant oneStream = Entrant.of(
                "one stream of pages, by `curl`",
                empty,
                "curl",
                "-sf",
                url + "/old?list-type=2&continuation-token=[0-" + (KEYS - PAGE) + ":" + PAGE + "]");
        race.run(octa, oneStream);
        race.print("Two buckets of 300,000 " + layout + " keys, 100 ms a page, `--use-checksums`", octa, oneStream);
        Files.delete(empty);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String query = exchange.getRequestURI().getRawQuery();
            if (query == null || !query.contains("list-type")) {
                // Every object is one byte long.
                exchange.getResponseHeaders().set("ETag", "\"0cc175b9c0f1b6a831c399e269772661\"");
                exchange.sendResponseHeaders(200, 1);
                exchange.getResponseBody().write('a');
                return;
            }
            long due = System.nanoTime() + TIME_FOR_A_PAGE.toNanos();
            byte[] page = page(firstIndex(query)).getBytes(UTF_8);
            LockSupport.parkNanos(due - System.nanoTime());
            exchange.sendResponseHeaders(200, page.length);
            exchange.getResponseBody().write(page);
        }
    }

    private int firstIndex(String query) {
        Map<String, String> parameters = new HashMap<>();
        for (String parameter : query.split("&", -1)) {
            String[] parts = parameter.split("=", 2);
            parameters.put(parts[0], parts.length < 2 ? "" : URLDecoder.decode(parts[1], UTF_8));
        }
        if (parameters.containsKey("continuation-token")) {
            return Integer.parseInt(parameters.get("continuation-token"));
        }
        return Math.abs(Collections.binarySearch(keys, parameters.getOrDefault("start-after", "")) + 1);
    }

    private String page(int from) {
        int to = Math.min(from + PAGE, KEYS);
        var xml =
                new StringBuilder("<ListBucketResult><Name>bench</Name><IsTruncated>" + (to < KEYS) + "</IsTruncated>");
        if (to < KEYS) {
            xml.append("<NextContinuationToken>").append(to).append("</NextContinuationToken>");
        }
        for (String key : keys.subList(from, to)) {
            xml.append("<Contents><Key>")
                    .append(key)
                    .append("</Key><LastModified>2026-01-01T00:00:00.000Z</LastModified>")
                    .append("<ETag>&quot;0cc175b9c0f1b6a831c399e269772661&quot;</ETag><Size>1</Size>")
                    .append("<StorageClass>STANDARD</StorageClass></Contents>");
        }
        return xml.append("</ListBucketResult>").toString();
    }
}
