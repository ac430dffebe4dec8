package octa.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.quarkus.runtime.ShutdownEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.PrintStream;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import octa.config.Environment;
import octa.config.Version;
import octa.error.Failures;
import octa.error.Printable;
import octa.report.Output;
import octa.report.OutputFormat;
import octa.report.Style;
import octa.report.Style.Tone;
import octa.report.Words;
import octa.run.Run;
import octa.run.Ticker;
import org.jspecify.annotations.Nullable;

/** stdout for the result; stderr for the summary, warnings, errors and the progress bar. */
@Singleton
public final class Console {
    private static final int ERRORS_SHOWN = 20;

    /** How long Ctrl-C waits for the run to write what it has found. */
    private static final Duration GRACE = Duration.ofSeconds(3);

    private final Environment environment;
    private final boolean outIsTerminal = Terminal.isTerminal(Terminal.STDOUT);
    private final boolean errIsTerminal = Terminal.isTerminal(Terminal.STDERR);
    private final boolean outMayShareScreen =
            outIsTerminal || (errIsTerminal && !Terminal.isFileOrDevice(Terminal.STDOUT));
    private final ProgressLine err;
    private final Output out;
    private final long started = System.nanoTime();
    private final CountDownLatch finished = new CountDownLatch(1);
    private volatile @Nullable Run current;
    private volatile boolean interrupted;
    private volatile boolean quiet;
    private volatile boolean verbose;
    private int width;

    public Console(Environment environment, StandardStreams streams) {
        this.environment = environment;
        this.err = new ProgressLine(new PrintStream(streams.err(), true, UTF_8));
        this.out = new Output(
                outMayShareScreen ? err.makeWayFor(streams.out(), !outIsTerminal) : streams.out(), outIsTerminal);
    }

    public void setVerbosity(boolean quiet, boolean verbose) {
        this.quiet = quiet;
        this.verbose = verbose;
        diagnose(() -> "octa " + Version.current() + " on Java " + Runtime.version() + ", "
                + Words.count(Runtime.getRuntime().availableProcessors(), "core") + ", heap up to "
                + Words.size(Runtime.getRuntime().maxMemory()) + ", config folder " + environment.configFolder());
    }

    public Output out() {
        return out;
    }

    /** For text on stdout. */
    public Style style() {
        return new Style(width(), colours(outIsTerminal));
    }

    /** A run whose warnings are printed as they are raised, and which Ctrl-C cancels. */
    public Run newRun() {
        var run = new Run(warning -> {
            if (!quiet) {
                err.println(label(Tone.CAUTION, "warning: ") + warning.message());
            }
        });
        current = run;
        return run;
    }

    public <T> T withProgress(Run run, Supplier<T> work) {
        if (quiet || !errIsTerminal || isDumb()) {
            return work.get();
        }
        var bar = new ProgressBar(run.progress());
        try (var _ =
                new Ticker(Duration.ofMillis(400), Duration.ofMillis(125), () -> err.show(bar.line(width() - 1)))) {
            return work.get();
        } finally {
            err.erase();
        }
    }

    /** Prints the errors and the verdict of a run, unless a table has just shown them in the same place. */
    public void conclude(OutputFormat format, Stream<String> errors, long errorCount, String verdict) {
        out.flush();
        if (format == OutputFormat.TABLE && (outMayShareScreen || Terminal.outAndErrAreOneFile())) {
            summary("Finished");
            return;
        }
        errors.limit(ERRORS_SHOWN).forEach(this::error);
        if (errorCount > ERRORS_SHOWN) {
            error(Words.number(errorCount - ERRORS_SHOWN) + " more could not be read; -f json lists them");
        }
        summary(verdict);
    }

    /** The last line of a run. The time taken is added. */
    public void summary(String text) {
        if (!quiet) {
            err.println(label(
                    Tone.FAINT,
                    Printable.of(text) + " in " + Words.time(Duration.ofNanos(System.nanoTime() - started))));
        }
    }

    public void error(String message) {
        err.println(label(Tone.BAD, "octa: ") + Printable.of(message));
    }

    public void fail(Throwable failure) {
        stopped(failure, "");
    }

    /** One line with the cause, and then how far the run came. */
    public void stopped(Throwable failure, String howFar) {
        error((interrupted ? "interrupted" : Failures.describe(failure)) + (howFar.isEmpty() ? "" : "; " + howFar));
        diagnose(() -> Failures.trace(failure));
    }

    /** The action has written all that it will. */
    public void finished() {
        finished.countDown();
    }

    /** On Ctrl-C or a kill, Quarkus shuts down while the action still runs. */
    void stopTheRun(@Observes ShutdownEvent event) throws InterruptedException {
        Run run = current;
        if (run != null) {
            interrupted = true;
            run.cancel();
            boolean _ = finished.await(GRACE.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    private void diagnose(Supplier<String> text) {
        if (verbose) {
            text.get().lines().forEach(line -> err.println(Printable.of(line)));
        }
    }

    private String label(Tone tone, String text) {
        return new Style(0, colours(errIsTerminal)).paint(tone, text);
    }

    private boolean colours(boolean isTerminal) {
        return isTerminal && !isDumb() && environment.get("NO_COLOR").isEmpty();
    }

    private boolean isDumb() {
        return environment.get("TERM").orElse("").equals("dumb");
    }

    private synchronized int width() {
        if (width == 0) {
            width = Terminal.width(environment, outIsTerminal || errIsTerminal);
        }
        return width;
    }
}
