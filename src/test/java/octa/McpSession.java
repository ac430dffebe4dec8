package octa;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A packaged {@code octa --mcp}, spoken to line by line. */
public final class McpSession implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Process process;
    private final Path stderr;
    private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();
    private final List<JsonNode> notifications = new ArrayList<>();
    private final Map<Integer, JsonNode> replies = new HashMap<>();
    private int lastId;

    /** Starts the server with further flags, and shakes hands. */
    public McpSession(Octa octa, String... flags) throws IOException {
        stderr = Files.createTempFile("octa-mcp", ".log");
        process = octa.process(Octa.command(
                        Stream.concat(Stream.of("--mcp"), Stream.of(flags)).toArray(String[]::new)))
                .redirectError(stderr.toFile())
                .start();
        Thread.ofVirtual()
                .uncaughtExceptionHandler((_, _) -> {})
                .start(() -> process.inputReader(UTF_8).lines().forEach(lines::add));
        try {
            await(
                    request(
                            "initialize",
                            "{\"protocolVersion\":\"2025-06-18\",\"capabilities\":{},\"clientInfo\":{\"name\":\"test\",\"version\":\"1\"}}"));
            send("{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}");
        } catch (AssertionError e) {
            close();
            throw e;
        }
    }

    public Process process() {
        return process;
    }

    public void send(String line) throws IOException {
        process.getOutputStream().write((line + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    /** Sends a request without waiting, and returns its id. */
    public int request(String method, String params) throws IOException {
        send("{\"jsonrpc\":\"2.0\",\"id\":" + ++lastId + ",\"method\":\"" + method + "\",\"params\":"
                + params.replace('\n', ' ') + "}");
        return lastId;
    }

    /** Starts a call that asks for progress. {@code arguments} is a JSON object. */
    public int start(String tool, String arguments) throws IOException {
        return request(
                "tools/call",
                "{\"name\":\"" + tool + "\",\"arguments\":" + arguments + ",\"_meta\":{\"progressToken\":"
                        + (lastId + 1) + "}}");
    }

    public void cancel(int id) throws IOException {
        send("{\"jsonrpc\":\"2.0\",\"method\":\"notifications/cancelled\",\"params\":{\"requestId\":" + id + "}}");
    }

    /** The payload of a call that must succeed. */
    public JsonNode call(String tool, String arguments) throws IOException {
        JsonNode reply = await(start(tool, arguments));
        assertThat(reply.at("/result/structuredContent").isObject())
                .as("%s", reply)
                .isTrue();
        return reply.at("/result/structuredContent");
    }

    /** The message of a call that must fail. */
    public String failure(String tool, String arguments) throws IOException {
        JsonNode reply = await(start(tool, arguments));
        assertThat(reply.at("/result/isError").asBoolean()).as("%s", reply).isTrue();
        String message = reply.at("/result/content/0/text").asText();
        assertThat(message).hasLineCount(1).doesNotContain("Exception", "java.", "bug in octa");
        return message;
    }

    /** The whole reply to a request. */
    public JsonNode await(int id) throws IOException {
        while (!replies.containsKey(id)) {
            JsonNode message = next();
            if (message.has("id")) {
                replies.put(message.get("id").asInt(), message);
            } else {
                notifications.add(message);
            }
        }
        return replies.remove(id);
    }

    public boolean hasAnswered(int id) {
        return replies.containsKey(id);
    }

    public JsonNode next() throws IOException {
        try {
            String line = lines.poll(60, TimeUnit.SECONDS);
            assertThat(line).as("a message; stderr: %s", stderr()).isNotNull();
            return JSON.readTree(line);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    /** Those seen while waiting for replies. */
    public List<JsonNode> notifications() {
        return notifications;
    }

    /** What the server's descriptors point to. Skips the test on a system that does not tell. */
    public List<String> openFiles() throws IOException {
        Path descriptors = Path.of("/proc/" + process.pid() + "/fd");
        assumeTrue(Files.isDirectory(descriptors), "needs /proc");
        List<String> files = new ArrayList<>();
        try (DirectoryStream<Path> open = Files.newDirectoryStream(descriptors)) {
            for (Path descriptor : open) {
                try {
                    files.add(Files.readSymbolicLink(descriptor).toString());
                } catch (NoSuchFileException e) {
                    // Closed since it was listed.
                }
            }
        }
        return files;
    }

    public String stderr() throws IOException {
        return Files.readString(stderr);
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly();
        Files.delete(stderr);
    }
}
