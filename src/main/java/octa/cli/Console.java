package octa.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.function.Supplier;
import octa.config.Defaults;
import octa.config.Environment;
import octa.error.Failures;
import octa.error.Printable;
import octa.report.Output;
import octa.report.Style;
import octa.report.Style.Tone;
import octa.report.Words;
import octa.run.Run;
import octa.run.Ticker;

/** stdout for the result; stderr for the summary, warnings, errors and the progress bar. */
public final class Console {
    private static final String ERASE_LINE = "\r\033[K";

    private final Environment environment;
    private final boolean outIsTerminal = Terminal.isTerminal(Terminal.STDOUT);
    private final boolean errIsTerminal = Terminal.isTerminal(Terminal.STDERR);
    private final PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    private final Output out = new Output(new Stdout(), outIsTerminal);
    private final long started = System.nanoTime();
    private volatile boolean quiet;
    private volatile boolean verbose;
    private int width;
    private boolean barShown;
    private boolean midLine;

    public Console(Environment environment) {
        this.environment = environment;
    }

    void setVerbosity(boolean quiet, boolean verbose) {
        this.quiet = quiet;
        this.verbose = verbose;
        diagnose(() -> "octa " + Defaults.version() + " on Java " + Runtime.version() + ", "
                + Words.count(Runtime.getRuntime().availableProcessors(), "core") + ", heap up to "
                + Words.size(Runtime.getRuntime().maxMemory()) + ", config folder " + environment.configFolder());
    }

    Output out() {
        return out;
    }

    /** For text on stdout. */
    Style style() {
        return new Style(width(), colours(outIsTerminal));
    }

    /** A run whose warnings are printed as they are raised. */
    Run newRun() {
        return new Run(warning -> {
            if (!quiet) {
                print(label(Tone.CAUTION, "warning: ") + warning.message());
            }
        });
    }

    <T> T withProgress(Run run, Supplier<T> work) {
        if (quiet || !errIsTerminal || isDumb()) {
            return work.get();
        }
        var bar = new ProgressBar(run.progress());
        try (var _ = new Ticker(Duration.ofMillis(400), Duration.ofMillis(125), () -> showBar(bar.line(width() - 1)))) {
            return work.get();
        } finally {
            eraseBar();
        }
    }

    /** The last line of a run. The time taken is added. */
    void summary(String text) {
        if (!quiet) {
            print(label(
                    Tone.FAINT,
                    Printable.of(text) + " in " + Words.time(Duration.ofNanos(System.nanoTime() - started))));
        }
    }

    void error(String message) {
        print(label(Tone.BAD, "octa: ") + Printable.of(message));
    }

    public void fail(Throwable failure) {
        error(Failures.describe(failure));
        diagnose(() -> Failures.trace(failure));
    }

    private void diagnose(Supplier<String> text) {
        if (verbose) {
            text.get().lines().forEach(line -> print(Printable.of(line)));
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

    private synchronized void print(String line) {
        eraseBar();
        err.print(line + "\n");
    }

    private synchronized void showBar(String line) {
        if (!midLine) {
            err.print(ERASE_LINE + line);
            barShown = true;
        }
    }

    private synchronized void eraseBar() {
        if (barShown) {
            err.print(ERASE_LINE);
            barShown = false;
        }
    }

    /** Rows and the bar share a terminal, so the bar steps aside, and stays away from a row that is half written. */
    private final class Stdout extends OutputStream {
        private final FileOutputStream stream = new FileOutputStream(FileDescriptor.out);

        @Override
        public void write(int b) throws IOException {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            if (!outIsTerminal) {
                stream.write(bytes, offset, length);
                return;
            }
            synchronized (Console.this) {
                eraseBar();
                stream.write(bytes, offset, length);
                midLine = bytes[offset + length - 1] != '\n';
            }
        }
    }
}
