package octa.mcp.stdio;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** The server's stdout. It notes which requests have been answered, so that the end of input can wait for the rest. */
final class Replies extends PrintStream {
    /** Past this many unread lines, progress notifications are dropped. */
    private static final int BACKLOG = 1000;

    private final Outbox outbox;
    private final ObjectMapper json;
    private final Set<String> unanswered = new HashSet<>();

    Replies(Outbox outbox, ObjectMapper json) {
        super(OutputStream.nullOutputStream(), false, UTF_8);
        this.outbox = outbox;
        this.json = json;
    }

    void expect(String id) {
        synchronized (unanswered) {
            unanswered.add(id);
        }
    }

    void forget(String id) {
        synchronized (unanswered) {
            unanswered.remove(id);
            unanswered.notifyAll();
        }
    }

    void awaitAll(Duration longest) throws InterruptedException {
        long deadline = System.nanoTime() + longest.toNanos();
        synchronized (unanswered) {
            while (!unanswered.isEmpty() && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(unanswered, deadline - System.nanoTime());
            }
        }
    }

    /** The extension sends each message with this method. */
    @Override
    public void println(String message) {
        Optional<String> id = idOf(message);
        if (id.isPresent() || outbox.waiting() < BACKLOG) {
            outbox.add(message);
        }
        id.ifPresent(this::forget);
    }

    private Optional<String> idOf(String message) {
        try (JsonParser fields = json.createParser(message)) {
            fields.nextToken();
            for (String field = fields.nextFieldName(); field != null; field = fields.nextFieldName()) {
                fields.nextToken();
                if (field.equals("id")) {
                    return Optional.of(fields.getText());
                }
                fields.skipChildren();
            }
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
