package octa.backend.bucket;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import octa.backend.BackendContract;
import octa.config.Environment;
import octa.config.Settings;
import octa.run.Run;
import octa.storage.TestStorage;
import octa.storage.connection.Connection;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.Location;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import octa.storage.spi.Backend;
import octa.storage.spi.Store;
import octa.testing.Access;
import octa.testing.Processes;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How each object store's back end takes, in a single attempt, answers that only a fake server gives on demand. */
public abstract class BucketQuirks {
    protected static final String TEN_BYTES = "0123456789";

    protected FakeServer server;
    protected final Map<String, String> variables = new HashMap<>(Map.of("HOME", "target/no-home"));
    private Duration timeout = Duration.ofSeconds(30);

    protected abstract Backend backend(Settings settings, Environment environment);

    /** The variables that lead to a server. */
    protected abstract Map<String, String> ambient(String url);

    /** A page of objects of ten bytes, each at version 7. {@code next} is null on the last. */
    protected abstract FakeServer.Answer page(String next, String... keys);

    protected abstract String versionHeader();

    @BeforeEach
    protected final void start() throws IOException {
        server = new FakeServer();
        variables.putAll(ambient(server.url()));
    }

    @AfterEach
    protected final void stop() {
        server.close();
    }

    @Test
    void anEmptyPageIsNotTheEndAndOrderIsNotAssumed() {
        server.then(page("first+token=", "p/z")).then(page("second")).then(page(null, "p/a"));
        var environment = new Environment(variables);
        var folder = TestStorage.of(environment, backend()).open(location("p"), TestStorage.ANYWHERE, new Run());
        assertThat(BackendContract.names(folder)).containsExactly("a", "z");
        assertThat(URLDecoder.decode(server.requests().get(1).target(), UTF_8)).contains("=first+token=");
        assertThat(server.requests()).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource({"p/a//b,a//b", "p/../up,../up", "p//lead,/lead", "p/data/,data/", "p/,/"})
    void aKeyIsListedAndAskedForAsItIs(String key, String name) throws IOException {
        server.then(page(null, key)).then(200, TEN_BYTES);
        Entry entry = store("p").list(null, true).files().getFirst();
        assertThat(entry.path()).hasToString(name);
        assertThat(read(entry, 0, 10)).isEqualTo(TEN_BYTES);
        assertThat(URLDecoder.decode(server.requests().getLast().target().split("\\?", -1)[0], UTF_8))
                .endsWith("/" + key);
    }

    @ParameterizedTest
    @CsvSource({"429,UNAVAILABLE", "500,UNAVAILABLE", "503,UNAVAILABLE", "403,PERMISSION_DENIED", "401,LOGIN_REFUSED"})
    void aRefusalIsReportedAfterOneRequest(int status, Code code) throws IOException {
        Entry entry = listed();
        server.then(status, "no").then(status, "no");
        assertFails(() -> store("p").list(null, true), code);
        assertFails(() -> read(entry, 0, 10), code);
        assertThat(server.requests()).hasSize(3);
    }

    @Test
    void aReadAsksForTheListedVersionAndChecksWhatComes() throws IOException {
        Entry entry = listed();
        server.then(412, "").then(200, TEN_BYTES, versionHeader(), "8");
        assertFails(() -> read(entry, 0, 10), Code.CHANGED);
        FakeServer.Request request = server.requests().getLast();
        assertThat(request.target() + " " + request.headers().getFirst("If-Match"))
                .containsAnyOf("ifGenerationMatch=7", " \"7\"");
        assertFails(() -> read(entry, 0, 10), Code.CHANGED);
    }

    @Test
    void aRangeIsRightWhetherOrNotTheServerHonoursIt() throws IOException {
        Entry entry = listed();
        server.then(206, "345", "Content-Range", "bytes 3-5/10")
                .then(200, TEN_BYTES)
                .then(206, "456", "Content-Range", "bytes 4-6/10")
                .then(206, "345", "Content-Range", "bytes 3-5/11");
        assertThat(read(entry, 3, 3)).isEqualTo("345");
        assertThat(server.requests().getLast().headers().getFirst("Range")).isEqualTo("bytes=3-5");
        assertThat(read(entry, 3, 3)).isEqualTo("345");
        assertFails(() -> read(entry, 3, 3), Code.IO_ERROR);
        assertFails(() -> read(entry, 3, 3), Code.CHANGED);
    }

    @Test
    void aBodyOfAnotherLengthIsNeverTheFile() throws IOException {
        Entry entry = listed();
        server.then(sending(10, "01234")).then(sending(0, "01234")).then(sending(0, TEN_BYTES + "!"));
        assertFails(() -> read(entry, 0, 10), Code.UNREACHABLE);
        assertFails(() -> read(entry, 0, 10), Code.UNREACHABLE);
        assertFails(() -> read(entry, 0, 10), Code.CHANGED);
    }

    /** A declared length of 0 sends chunks. */
    private static FakeServer.Answer sending(int declared, String body) {
        return exchange -> {
            exchange.sendResponseHeaders(200, declared);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
            exchange.getResponseBody().flush();
        };
    }

    @ParameterizedTest
    @CsvSource({"''", "<html><body>Welcome</body></html>", "<ListBucketResult><Contents><Key>p/a", "{\"items\": [{"})
    void anAnswerThatIsNoListingIsNotAnEmptyOne(String body) {
        server.then(200, body, "Content-Type", "text/html").then(200, body, "Content-Type", "application/xml");
        assertFails(() -> store("").list(null, true), Code.UNREACHABLE);
        assertFails(() -> store("").list(null, true), Code.UNREACHABLE);
    }

    @Test
    void silenceEndsWithTheTimeout() throws IOException {
        timeout = Duration.ofMillis(500);
        server.then(_ -> Thread.sleep(Duration.ofMinutes(5)));
        assertThatThrownBy(() -> store("p").list(null, true)).hasMessage("the server did not answer in time");
    }

    @ParameterizedTest
    @CsvSource({"http,headers", "http,body", "https,headers", "https,body"})
    void aDripEndsWithTheTimeout(String scheme, String part) throws IOException {
        timeout = Duration.ofSeconds(2);
        try (var origin = scheme.equals("http") ? new FakeServer() : PrivateAuthority.server();
                var drip = new Drip(origin.address())) {
            variables.putAll(ambient(scheme + "://127.0.0.1:" + drip.port()));
            variables.put("SSL_CERT_FILE", PrivateAuthority.pem().toString());
            FakeServer.Answer endless = exchange -> {
                if (part.equals("headers")) {
                    drip.start();
                }
                exchange.getResponseHeaders().add("Content-Type", "application/xml");
                exchange.sendResponseHeaders(200, 100_000);
                exchange.getResponseBody().flush();
                Thread.sleep(100);
                drip.start();
                exchange.getResponseBody().write(" ".repeat(100_000).getBytes(UTF_8));
            };
            origin.then(page(null, "p/file")).then(endless).then(endless);
            Store.Flat store = store("p");
            Entry listed = firstWithin(store, origin);
            var large = new Entry(listed.path(), 100_000, 0, null, List.of(), listed.content());
            assertThatThrownBy(() -> read(large, 0, 100_000)).hasMessage("the server did not answer in time");
            drip.stop();
            assertThatThrownBy(() -> store.list(null, true)).hasMessage("the server did not answer in time");
        }
    }

    /** The first handshake of a busy machine may outlast a short timeout, before any request is made. */
    private static Entry firstWithin(Store.Flat store, FakeServer origin) throws StorageException {
        for (int tries = 1; ; tries++) {
            try {
                return store.list(null, true).files().getFirst();
            } catch (StorageException e) {
                if (tries == 10 || !origin.requests().isEmpty()) {
                    throw e;
                }
            }
        }
    }

    @Test
    void aPrivateAuthorityIsTrustedThroughSslCertFileOrCaFile() throws IOException {
        try (var secure = PrivateAuthority.server()) {
            variables.putAll(ambient(secure.url()));
            assertThatThrownBy(() -> store("p").list(null, true)).hasMessageContaining("certificate is not trusted");
            secure.then(page(null, "p/a")).then(page(null, "p/b"));
            var own = new Connection(
                    "",
                    "own",
                    Map.of(Connection.Key.CA_FILE, PrivateAuthority.pem().toString()));
            assertThat(store(location("p"), own).list(null, true).files()).hasSize(1);
            variables.put("SSL_CERT_FILE", PrivateAuthority.pem().toString());
            assertThat(store("p").list(null, true).files()).hasSize(1);
            variables.put("SSL_CERT_FILE", "absent.pem");
            assertThatThrownBy(() -> store("p"))
                    .hasMessage("absent.pem: the file of trusted certificates cannot be read");
        }
    }

    @ParameterizedTest
    @CsvSource({"429", "503"})
    void throttlingCarriesItsRetryAfter(int status) throws IOException {
        Entry entry = listed();
        server.then(status, "slow", "Retry-After", "7").then(status, "slow", "Retry-After", "7");
        for (ThrowingCallable call :
                List.<ThrowingCallable>of(() -> store("p").list(null, true), () -> read(entry, 0, 10))) {
            assertThatThrownBy(call)
                    .isInstanceOfSatisfying(
                            StorageException.class,
                            e -> assertThat(e.retryAfter()).hasSeconds(7));
        }
    }

    @Test
    void aSubfolderAndASingleKeyAreAskedForAlone() throws IOException {
        server.then(page(null, "p/log/1")).then(404, "");
        assertThat(store("p")
                        .under(EntryPath.of("log"))
                        .list(null, true)
                        .files()
                        .getFirst()
                        .path())
                .hasToString("log/1");
        assertThat(store("p").find(EntryPath.of("absent"))).isEmpty();
        assertThat(server.requests())
                .extracting(request -> URLDecoder.decode(request.target(), UTF_8))
                .satisfiesExactly(
                        listing -> assertThat(listing).contains("prefix=p/log/"),
                        one -> assertThat(one).contains("/p/absent"));
    }

    @Test
    void aServerThatIsNotThereIsUnreachable() throws IOException {
        variables.putAll(ambient(Access.httpUrl(Processes.freeAddress())));
        assertFails(() -> store("p").list(null, true), Code.UNREACHABLE);
        assertThatThrownBy(() -> store("p").asFile()).hasMessage("cannot connect to the server");
    }

    @Test
    void aReadFollowsNoRedirect() throws IOException {
        Entry entry = listed();
        try (var other = new FakeServer()) {
            server.then(302, "", "Location", other.url() + "/elsewhere");
            assertFails(() -> read(entry, 0, 10), Code.IO_ERROR);
            assertThat(other.requests()).isEmpty();
        }
    }

    @Test
    void manyConnectionsAreKeptForTheNextReads() throws IOException {
        Entry entry = listed();
        for (int round = 0; round < 2; round++) {
            List<InputStream> streams = new ArrayList<>();
            for (int i = 0; i < 20; i++) {
                server.then(200, TEN_BYTES);
                streams.add(((Content.Bytes) entry.content()).open(entry, 0, 10));
            }
            for (InputStream stream : streams) {
                assertThat(stream.readNBytes(10)).hasSize(10);
                stream.close();
            }
        }
        assertThat(server.requests().stream().map(FakeServer.Request::port).distinct())
                .hasSizeLessThanOrEqualTo(21);
    }

    @Test
    void aProxyCarriesListingsAndReadsUnlessTheServerIsExempt() throws IOException {
        try (var proxy = new FakeServer()) {
            variables.put("HTTP_PROXY", proxy.url().replace("//", "//ann:secret@"));
            proxy.then(407, "", "Proxy-Authenticate", "Basic realm=\"p\"")
                    .then(page(null, "p/file"))
                    .then(200, TEN_BYTES);
            assertThat(read(store("p").list(null, true).files().getFirst(), 0, 10))
                    .isEqualTo(TEN_BYTES);
            assertThat(proxy.requests().getLast().target()).startsWith(server.url());
            assertThat(proxy.requests().getLast().headers().getFirst("Proxy-Authorization"))
                    .isEqualTo("Basic " + Base64.getEncoder().encodeToString("ann:secret".getBytes(UTF_8)));
            assertThat(server.requests()).isEmpty();

            variables.put("NO_PROXY", "127.0.0.1");
            assertThat(listed().size()).isEqualTo(10);
            assertThat(proxy.requests()).hasSize(3);
        }
    }

    @Test
    void aPlaceIsTheSameInEverySpellingAndDiffersBetweenServers() throws IOException {
        var place = store("p").place();
        variables.putAll(ambient(server.url().replace("127.0.0.1", "LOCALHOST")));
        assertThat(store("p/").place()).isEqualTo(place);
        variables.putAll(ambient(Access.httpUrl(Processes.freeAddress())));
        assertThat(store("p").place()).isNotEqualTo(place);
        assertThat(server.requests()).isEmpty();
    }

    protected final Backend backend() {
        return backend(TestStorage.withNetwork(timeout, 0), new Environment(Map.copyOf(variables)));
    }

    protected final String location(String prefix) {
        return backend().schemes().getFirst() + "://exports/" + prefix;
    }

    protected final Store.Flat store(String prefix) throws StorageException {
        return store(location(prefix), null);
    }

    protected final Store.Flat store(String location, Connection connection) throws StorageException {
        return (Store.Flat) backend().open(Location.parse(location, TestStorage.EMPTY), connection);
    }

    protected final Entry listed() throws StorageException {
        server.then(page(null, "p/file"));
        return store("p").list(null, true).files().getFirst();
    }

    protected static String read(Entry entry, long offset, long length) throws IOException {
        try (InputStream in = ((Content.Bytes) entry.content()).open(entry, offset, length)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    protected static void assertFails(ThrowingCallable call, Code code) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        StorageException.class,
                        e -> assertThat(e.code()).as(e.reason()).isEqualTo(code));
    }
}
