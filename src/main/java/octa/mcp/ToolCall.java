package octa.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.quarkiverse.mcp.server.Cancellation;
import io.quarkiverse.mcp.server.Progress;
import io.quarkiverse.mcp.server.ProgressNotification;
import io.quarkiverse.mcp.server.ToolCallException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import octa.error.Failures;
import octa.report.Words;
import octa.run.Run;
import octa.run.Ticker;
import org.jspecify.annotations.Nullable;

/** Runs one call of a tool: relays progress and cancellation, and turns a failure into a result with {@code isError}. */
final class ToolCall {
    static final String INCLUDE = "Count only files that match one of these .gitignore patterns.";
    static final String EXCLUDE = "Leave out what matches one of these .gitignore patterns. Beats include.";

    private static final Duration TICK = Duration.ofMillis(100);
    private static final int MESSAGE_END = 500;
    private static final RunningCalls RUNNING = new RunningCalls();

    private final Progress progress;
    private final Cancellation cancellation;
    private final Run run = new Run();
    private long reported = -1;
    private Optional<String> reportedOutage = Optional.empty();

    private ToolCall(Progress progress, Cancellation cancellation) {
        this.progress = progress;
        this.cancellation = cancellation;
    }

    static <T> T run(Progress progress, Cancellation cancellation, Function<Run, T> work) {
        var call = new ToolCall(progress, cancellation);
        RUNNING.add(call.run, System.nanoTime());
        try {
            call.tick();
            T result;
            try (var _ = new Ticker(TICK, TICK, call::tick)) {
                result = work.apply(call.run);
            }
            call.tick();
            return result;
        } catch (RuntimeException | Error e) {
            cancellation.skipProcessingIfCancelled();
            throw failure(e);
        } finally {
            RUNNING.remove(call.run);
        }
    }

    /** A message may quote an argument of any length. Its two ends hold the name and the reason. */
    static ToolCallException failure(Throwable cause) {
        String message = Failures.describe(cause);
        if (message.length() > 2 * MESSAGE_END) {
            message = message.substring(0, MESSAGE_END) + " ... " + message.substring(message.length() - MESSAGE_END);
        }
        return new ToolCallException(new String(message.getBytes(UTF_8), UTF_8), cause);
    }

    static List<String> orNone(@Nullable List<String> texts) {
        return texts == null ? List.of() : texts;
    }

    private void tick() {
        if (cancellation.check().isRequested()) {
            run.cancel();
            return;
        }
        run.giveWay(
                RUNNING.mustGiveWay(run, System.nanoTime(), Runtime.getRuntime().availableProcessors()));
        var now = run.progress().sample();
        // The protocol wants a number that only grows, so the listing counts too.
        long done = now.listed() + now.filesDone() + Math.clamp(now.bytesDone(), 0, now.bytesTotal());
        Optional<String> outage = run.progress().outage().map(Words::outage);
        if (progress.token().isEmpty() || (done <= reported && outage.equals(reportedOutage))) {
            return;
        }
        done = Math.max(done, reported + 1);
        reported = done;
        reportedOutage = outage;
        ProgressNotification.Builder notification =
                progress.notificationBuilder().setProgress(done);
        if (now.filesTotal() == 0) {
            notification.setMessage("listed " + Words.count(now.listed(), "file"));
        } else {
            notification
                    .setTotal(now.listed() + now.filesTotal() + now.bytesTotal())
                    .setMessage("checked " + Words.number(now.filesDone()) + " of "
                            + Words.count(now.filesTotal(), "file"));
        }
        outage.ifPresent(notification::setMessage);
        notification.build().sendAndForget();
    }
}
