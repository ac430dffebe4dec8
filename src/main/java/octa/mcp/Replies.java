package octa.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.BufferedOutputStream;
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
    private static final JsonFactory JSON = new JsonFactory();

    private final Set<String> unanswered = new HashSet<>();

    Replies(OutputStream out) {
        super(new BufferedOutputStream(out), false, UTF_8);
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

    void awaitAll(Duration longest) {
        long deadline = System.nanoTime() + longest.toNanos();
        synchronized (unanswered) {
            try {
                while (!unanswered.isEmpty() && deadline - System.nanoTime() > 0) {
                    TimeUnit.NANOSECONDS.timedWait(unanswered, deadline - System.nanoTime());
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** The extension sends each message with this method. */
    @Override
    public void println(String message) {
        print(message + "\n");
        flush();
        idOf(message).ifPresent(this::forget);
    }

    private static Optional<String> idOf(String message) {
        try (JsonParser json = JSON.createParser(message)) {
            json.nextToken();
            for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
                json.nextToken();
                if (field.equals("id")) {
                    return Optional.of(json.getText());
                }
                json.skipChildren();
            }
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
