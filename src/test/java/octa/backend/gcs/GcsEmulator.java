package octa.backend.gcs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import octa.storage.connection.Connection;
import octa.testing.Access;
import octa.testing.Containers;
import octa.testing.Once;
import octa.testing.Processes;
import octa.testing.TestServer;
import octa.testing.Tools;
import org.testcontainers.containers.GenericContainer;

/** fake-gcs-server in a container, or else Google's own emulator from firebase-tools. Neither checks a login. */
public final class GcsEmulator implements TestServer {
    public static final String BUCKET = "exports";

    private static final Once<GcsEmulator> SHARED = new Once<>(GcsEmulator::start);

    private final InetSocketAddress address;

    private GcsEmulator(InetSocketAddress address) {
        this.address = address;
    }

    public static GcsEmulator shared() {
        return SHARED.get();
    }

    private static GcsEmulator start() throws IOException, InterruptedException {
        if (Containers.available()) {
            var container = new GenericContainer<>("fsouza/fake-gcs-server:1.52.2");
            container.withCommand("-scheme", "http", "-backend", "memory");
            var server = new GcsEmulator(Containers.start(container, 4443));
            server.send("POST", "/storage/v1/b", "application/json", ("{\"name\":\"" + BUCKET + "\"}").getBytes(UTF_8));
            return server;
        }
        String modules =
                Tools.nodeModule("firebase-tools").resolve("lib/emulator").toString();
        Path folder = Processes.scratchFolder("gcs");
        InetSocketAddress address = Processes.freeAddress();
        Processes.start(
                folder,
                address,
                Map.of("NODE_PATH", modules, "TMPDIR", folder.toString(), "XDG_CONFIG_HOME", folder.toString()),
                List.of(
                        Tools.program("node", "install Node.js").toString(),
                        Path.of("src/test/resources/gcs-emulator.js")
                                .toAbsolutePath()
                                .toString(),
                        address.getHostString(),
                        Integer.toString(address.getPort()),
                        BUCKET));
        return new GcsEmulator(address);
    }

    @Override
    public void put(String path, byte[] content) throws IOException {
        send("POST", upload("media", path), "application/octet-stream", content);
    }

    /** Stores the bytes with {@code Content-Encoding: gzip}. */
    public void putGzipped(String path, byte[] gzipped) throws IOException {
        var body = new ByteArrayOutputStream();
        body.write(("--part\r\nContent-Type: application/json\r\n\r\n{\"name\":\"" + path
                        + "\",\"contentEncoding\":\"gzip\"}\r\n--part\r\nContent-Type: text/plain\r\n\r\n")
                .getBytes(UTF_8));
        body.write(gzipped);
        body.write("\r\n--part--\r\n".getBytes(UTF_8));
        send("POST", upload("multipart", path), "multipart/related; boundary=part", body.toByteArray());
    }

    @Override
    public void makeFolder(String path) throws IOException {
        put(path + "/", new byte[0]);
    }

    @Override
    public void delete(String path) throws IOException {
        send("DELETE", "/storage/v1/b/" + BUCKET + "/o/" + encode(path), "text/plain", new byte[0]);
    }

    private static String upload(String type, String path) {
        return "/upload/storage/v1/b/" + BUCKET + "/o?uploadType=" + type + "&name=" + encode(path);
    }

    private static String encode(String path) {
        return URLEncoder.encode(path, UTF_8).replace("+", "%20");
    }

    private void send(String method, String target, String type, byte[] body) throws IOException {
        var request = (HttpURLConnection)
                URI.create(Access.httpUrl(address) + target).toURL().openConnection(Proxy.NO_PROXY);
        request.setRequestMethod(method);
        request.setRequestProperty("Content-Type", type);
        request.setDoOutput(true);
        try (OutputStream out = request.getOutputStream()) {
            out.write(body);
        }
        try (InputStream answer = request.getInputStream()) {
            answer.transferTo(OutputStream.nullOutputStream());
        }
    }

    @Override
    public InetSocketAddress address() {
        return address;
    }

    @Override
    public Access access(InetSocketAddress via) {
        var connection = new Connection(
                "gcs",
                "gcs",
                Map.of(
                        Connection.Key.BUCKET,
                        BUCKET,
                        Connection.Key.ENDPOINT,
                        Access.httpUrl(via),
                        Connection.Key.ALLOW_HTTP,
                        "true",
                        Connection.Key.ANONYMOUS,
                        "true"));
        return new Access("gs://" + BUCKET, List.of(connection), Map.of(), List.of());
    }

    @Override
    public Optional<Access> ambient(InetSocketAddress via) {
        return Optional.of(new Access(
                "gs://" + BUCKET, List.of(), Map.of("STORAGE_EMULATOR_HOST", Access.httpUrl(via)), List.of()));
    }

    @Override
    public Optional<Access> wrongLogin() {
        return Optional.empty();
    }
}
