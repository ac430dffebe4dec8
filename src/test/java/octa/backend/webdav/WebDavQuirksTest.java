package octa.backend.webdav;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import octa.backend.BackendContract;
import octa.compare.Comparing;
import octa.config.Environment;
import octa.config.TestSettings;
import octa.hash.Oracle;
import octa.run.Run;
import octa.storage.Folder;
import octa.storage.Storage;
import octa.storage.TestStorage;
import octa.storage.filter.Filter;
import octa.storage.listing.ListOptions;
import octa.storage.listing.Listing;
import octa.storage.model.Entry;
import octa.storage.model.StorageException.Code;
import octa.testing.Access;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What other servers do and Apache does not, on a small fake one. */
class WebDavQuirksTest {
    private static final String SELF = member("/dav/", "<resourcetype><collection/></resourcetype>");
    private static final String TEN_BYTES = "<getcontentlength>10</getcontentlength>";

    private final List<HttpServer> servers = new ArrayList<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private volatile String listing = "";
    private volatile String prolog = "";
    private volatile HttpHandler download = exchange -> answer(exchange, 200, "0123456789");
    private volatile HttpHandler propfind;
    private String url;

    @BeforeEach
    void start() throws IOException {
        url = serve(exchange -> {
            exchange.getRequestBody().readAllBytes();
            String depth = exchange.getRequestHeaders().getFirst("Depth");
            if (exchange.getRequestMethod().equals("GET")) {
                download.handle(exchange);
            } else if (propfind != null && "1".equals(depth)) {
                propfind.handle(exchange);
            } else if (exchange.getRequestURI().getPath().contains("moved")) {
                redirect(exchange, url + "/new/?token=hunter2");
            } else {
                boolean isRoot = exchange.getRequestURI().getPath().matches("/dav/?");
                String members = !isRoot ? listing : "1".equals(depth) ? SELF + listing : SELF;
                answer(
                        exchange,
                        Set.of("0", "1").contains(depth) ? 207 : 403,
                        prolog + "<multistatus xmlns='DAV:'>" + members + "</multistatus>");
            }
        });
    }

    @AfterEach
    void stop() {
        servers.forEach(server -> server.stop(0));
    }

    private String serve(HttpHandler handler) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
        server.createContext("/", exchange -> {
            boolean loggedIn = exchange.getRequestHeaders().containsKey("Authorization");
            requests.add(exchange.getRequestMethod() + " " + exchange.getRequestURI() + (loggedIn ? " as ann" : ""));
            handler.handle(exchange);
        });
        server.start();
        servers.add(server);
        return Access.httpUrl(server.getAddress());
    }

    /** In chunks, and so without a length. */
    private static void answer(HttpExchange exchange, int status, String body) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        }
    }

    private static void redirect(HttpExchange exchange, String location) throws IOException {
        exchange.getResponseHeaders().add("Location", location);
        answer(exchange, 302, "");
    }

    private static String member(String href, String properties) {
        return "<response><href>" + href + "</href><propstat><prop><getetag/></prop><status>HTTP/1.1 404 No</status>"
                + "</propstat><propstat><prop>" + properties + "</prop><status>HTTP/1.1 200 OK</status></propstat>"
                + "</response>";
    }

    private static String failed(String href, int status) {
        return "<response><href>" + href + "</href><status>HTTP/1.1 " + status + " No</status></response>";
    }

    private static Folder open(Access access, String path) throws IOException {
        return storage(access).open(access.location(path), TestStorage.ANYWHERE, new Run());
    }

    private static Storage storage(Access access) throws IOException {
        Environment environment = access.with("OCTA_NETWORK_RETRIES", "0").environment();
        return TestStorage.of(environment, new WebDavBackend(TestSettings.load(environment), environment));
    }

    private Folder open(String path) throws IOException {
        return open(Apache.saved(url + "/dav", "secret", ",allow_http=true"), path);
    }

    private String readFirst() throws IOException {
        Folder root = open("");
        return new String(
                BackendContract.readAll(root, BackendContract.list(root).getFirst()), UTF_8);
    }

    @Test
    void anHrefMayBeAUrlAPathOrLooselyEncoded() throws IOException {
        listing = Stream.of("https://inner.test:8443/dav/a%20url", "/d%61v/b+%2b%c3%a9", "/dav/c [raw] 100%", "d")
                .map(href -> member(href, TEN_BYTES))
                .collect(Collectors.joining());
        assertThat(BackendContract.names(open(""))).containsExactly("a url", "b++\u00e9", "c [raw] 100%", "d");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/elsewhere/file", "/dav/a/b", "/dav/%2e%2e", "/dav/..%2Fx", "/dav/a</href>"})
    void aListingThatCannotBeTrustedFails(String href) {
        listing = member(href, TEN_BYTES);
        assertThatThrownBy(() -> BackendContract.names(open(""))).hasMessageContaining("not a valid WebDAV listing");
    }

    @Test
    void aMemberThatFailedIsAGapAndAListingCutShortFails() throws IOException {
        listing = member("/dav/good", TEN_BYTES) + failed("/dav/bad", 403);
        assertThat(open("").list(ListOptions.of(Filter.NONE, 1)).gaps())
                .extracting(gap -> gap.path() + " " + gap.cause().code())
                .containsExactly("bad PERMISSION_DENIED");
        listing = member("/dav/good", TEN_BYTES) + failed("/dav/", 507);
        assertThatThrownBy(() -> BackendContract.names(open(""))).hasMessageContaining("507");
    }

    @Test
    void aFileOfUnknownSizeIsReadToItsEnd() throws IOException {
        listing = member("/dav/file", "<resourcetype/>");
        assertThat(BackendContract.list(open("")).getFirst().hasSize()).isFalse();
        assertThat(readFirst()).isEqualTo("0123456789");
    }

    @Test
    void aServerMayIgnoreARange() throws IOException {
        listing = member("/dav/file", TEN_BYTES);
        assertThat(open("file").asFile().read(3, 4)).asString(UTF_8).isEqualTo("3456");
    }

    @Test
    void aServerThatIgnoresRangesSendsALargeFileOnce(@TempDir Path local) throws IOException {
        String content = "0123456789".repeat(5000);
        Files.writeString(local.resolve("file"), content);
        listing = member("/dav/file", "<getcontentlength>50000</getcontentlength>");
        download = exchange -> answer(exchange, 200, content);
        Access access = Apache.saved(url + "/dav", "secret", ",allow_http=true");

        Comparing.Outcome outcome =
                Comparing.of(local, access.location("")).on(storage(access)).run();

        assertThat(outcome.statuses()).containsExactly("file same");
        assertThat(Comparing.Outcome.hashes(outcome.rows().getFirst()))
                .containsOnly(Oracle.blake3(content.getBytes(UTF_8)));
        assertThat(requests)
                .as("one to try a range, and one to read")
                .filteredOn(request -> request.startsWith("GET"))
                .hasSize(2);
    }

    @ParameterizedTest
    @CsvSource({"9,IO_ERROR", "11,UNREACHABLE"})
    void aBodyOfAnotherSizeThanListedIsNotTheFile(int listed, Code code) throws IOException {
        listing = member("/dav/file", "<getcontentlength>" + listed + "</getcontentlength>");
        Folder root = open("");
        BackendContract.assertUnreadable(root, BackendContract.list(root).getFirst(), code);
    }

    @Test
    void anEtagThatIsSpelledDifferentlyInADownloadIsNoChange() throws IOException {
        listing = member("/dav/file", TEN_BYTES + "<getetag>\"v1\"</getetag>");
        download = exchange -> {
            exchange.getResponseHeaders().add("ETag", "\"{v1},2\"");
            answer(exchange, 200, "0123456789");
        };
        assertThat(readFirst()).isEqualTo("0123456789");
    }

    @Test
    void thePasswordDoesNotFollowADownloadToAnotherServer() throws IOException {
        listing = member("/dav/file", TEN_BYTES);
        String other = serve(exchange -> answer(exchange, 200, "elsewhere!"));
        download = exchange -> redirect(exchange, other + "/dav/blob");
        assertThat(readFirst()).isEqualTo("elsewhere!");
        assertThat(requests).containsSequence("GET /dav/file as ann", "GET /dav/blob");
    }

    @Test
    void aFolderThatMovedIsNamedAndNotFollowed() {
        assertThatThrownBy(() -> BackendContract.names(open("moved")))
                .hasMessageEndingWith("redirects to " + url + "/new/; use that address");
    }

    @Test
    void externalEntitiesAreNotFetched() throws IOException {
        prolog = "<!DOCTYPE multistatus SYSTEM '" + url + "/dtd' [<!ENTITY x SYSTEM '" + url + "/entity'>]>";
        listing = member("/dav/file&x;", TEN_BYTES);
        assertThat(BackendContract.names(open(""))).containsExactly("file");
        assertThat(requests).allMatch(request -> request.startsWith("PROPFIND"));
    }

    private static void page(HttpExchange exchange, String link, String members) throws IOException {
        if (!link.isEmpty()) {
            exchange.getResponseHeaders().add("Link", link);
        }
        answer(exchange, 207, "<multistatus xmlns='DAV:'>" + members + "</multistatus>");
    }

    private static String file(String name) {
        return member("/dav/" + name, "<resourcetype/>" + TEN_BYTES);
    }

    @Test
    void everyPageOfAListingIsRead() throws IOException {
        propfind = exchange -> {
            switch (String.valueOf(exchange.getRequestURI().getQuery())) {
                case "p=2,x" -> page(exchange, "</dav/>; rel=prev, <" + url + "/dav/pages?p=3>; REL=next", "");
                case "p=3" -> page(exchange, "<?p=4>; title=\"a, b\"; rel=\"last next\"", SELF + file("a") + file("b"));
                case "p=4" -> page(exchange, "</dav/>; rel=\"next-archive\"", file("c"));
                default -> page(exchange, "<?p=2,x>; rel=\"next\"", SELF + file("a"));
            }
        };
        assertThat(BackendContract.names(open(""))).containsExactly("a", "b", "c");
        assertThat(requests).endsWith("PROPFIND /dav/pages?p=4 as ann");
    }

    @ParameterizedTest
    @CsvSource({
        "/elsewhere/?p=2,outside the connection's url",
        "/dav/%2e%2e/x,outside the connection's url",
        "OTHER/dav/?p=2,outside the connection's url",
        "/dav/,never end",
        "?p=COUNT,never end"
    })
    void aNextPageThatCannotBeFollowedFailsTheListing(String link, String message) throws IOException {
        String other = serve(exchange -> page(exchange, "", file("b")));
        propfind = exchange -> page(
                exchange,
                "<" + link.replace("OTHER", other).replace("COUNT", "" + requests.size()) + ">; rel=next",
                SELF + file("a"));
        assertThatThrownBy(() -> BackendContract.names(open(""))).hasMessageContaining(message);
    }

    @Test
    void aMemberWithoutAResourceTypeIsAskedAboutAgain() throws IOException {
        String size = "<getcontentlength>4096</getcontentlength>";
        String mute = member("/dav/mute", "<getlastmodified/>");
        propfind = exchange -> page(
                exchange,
                "",
                switch (exchange.getRequestURI().getPath()) {
                    case "/dav/" -> SELF + member("/dav/sub", size) + member("/dav/plain", TEN_BYTES) + mute;
                    case "/dav/sub", "/dav/sub/" -> member("/dav/sub", size) + file("sub/inner");
                    case "/dav/mute" -> mute;
                    default -> member("/dav/plain", TEN_BYTES);
                });
        try (Listing found = open("").list(ListOptions.of(Filter.NONE, ListOptions.UNLIMITED))) {
            assertThat(found.files()).extracting(file -> file.path().toString()).containsExactly("plain", "sub/inner");
            assertThat(found.gaps())
                    .extracting(gap -> gap.path() + ": " + gap.cause().reason())
                    .containsExactly("mute: the server does not say whether it is a file or a folder");
        }
    }

    @Test
    void aLockedFolderOrFileIsTriedAgain() throws IOException {
        listing = file("a");
        Set<String> locked = ConcurrentHashMap.newKeySet();
        propfind = exchange -> {
            if (locked.add("folder")) {
                answer(exchange, 423, "");
            } else {
                page(exchange, "", SELF + file("a"));
            }
        };
        download = exchange -> answer(exchange, locked.add("file") ? 423 : 200, "0123456789");
        Access access = Apache.saved(url + "/dav", "secret", ",allow_http=true");
        Environment environment = access.environment();
        Folder root = TestStorage.of(environment, new WebDavBackend(TestStorage.DEFAULTS, environment))
                .open(access.location(""), TestStorage.ANYWHERE, new Run());
        assertThat(BackendContract.readAll(root, BackendContract.list(root).getFirst()))
                .hasSize(10);
        assertThat(locked).hasSize(2);
    }

    @Test
    void aServersRetryAfterIsPassedOn() throws IOException {
        listing = file("a");
        download = exchange -> {
            exchange.getResponseHeaders().add("Retry-After", "7");
            answer(exchange, 429, "");
        };
        Folder root = open("");
        Entry entry = BackendContract.list(root).getFirst();
        assertThatThrownBy(() -> root.read(entry, 0, 10).close())
                .extracting("retryAfter")
                .asString()
                .contains("PT7S");
    }

    @Test
    void anEmptyFileMayComeAsNoContent() throws IOException {
        listing = member("/dav/file", "<resourcetype/><getcontentlength>0</getcontentlength>");
        download = exchange -> {
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        };
        assertThat(readFirst()).isEmpty();
    }

    @Test
    void aListingThatNeverEndsIsRefusedBeforeItFillsTheHeap() {
        byte[] more = (" ".repeat(1000) + "<!-- -->").repeat(100).getBytes(UTF_8);
        propfind = exchange -> {
            exchange.sendResponseHeaders(207, 0);
            exchange.getResponseBody().write("<multistatus xmlns='DAV:'>".getBytes(UTF_8));
            while (true) {
                exchange.getResponseBody().write(more);
            }
        };
        assertThatThrownBy(() -> BackendContract.names(open("")))
                .hasMessageContaining("listing of this folder takes over");
    }

    @Test
    void aProxyIsUsed() throws IOException {
        String hidden = serve(exchange -> answer(exchange, 403, "")) + "/dav";
        Access behind = Apache.saved(hidden, "secret", ",allow_http=true");
        assertThat(BackendContract.names(open(behind.with("HTTP_PROXY", url), "")))
                .isEmpty();
        assertThat(requests).contains("PROPFIND " + hidden + "/ as ann");
    }
}
