package octa.cli.terminal;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;

/** Keeps the progress bar on stderr out of the way of the rows, when both end up on one terminal. */
final class ProgressLine {
    private static final String ERASE_LINE = "\r\033[K";

    /** A program such as tee prints what it was sent a little later. */
    private static final Duration PIPE_DELAY = Duration.ofSeconds(2);

    private final PrintStream err;
    private boolean shown;
    private boolean midRow;
    private long quietUntil = System.nanoTime();

    ProgressLine(PrintStream err) {
        this.err = err;
    }

    synchronized void show(String line) {
        if (!midRow && System.nanoTime() - quietUntil >= 0) {
            err.print(ERASE_LINE + line);
            shown = true;
        }
    }

    synchronized void erase() {
        if (shown) {
            err.print(ERASE_LINE);
            shown = false;
        }
    }

    /** Prints a line of its own in the bar's place. */
    synchronized void println(String line) {
        erase();
        err.print(line + "\n");
    }

    /** Wraps stdout so that the bar is erased before each write, and stays away from a row that is half written. */
    OutputStream makeWayFor(OutputStream out, boolean piped) {
        return new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                write(new byte[] {(byte) b}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                synchronized (ProgressLine.this) {
                    erase();
                    midRow = true;
                }
                out.write(bytes, offset, length);
                synchronized (ProgressLine.this) {
                    midRow = bytes[offset + length - 1] != '\n';
                    quietUntil = System.nanoTime() + (piped ? PIPE_DELAY.toNanos() : 0);
                }
            }
        };
    }
}
