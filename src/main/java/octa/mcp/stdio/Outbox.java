package octa.mcp.stdio;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;

/** Writes lines on a thread of its own, so that a client which has stopped reading holds up nothing else. */
final class Outbox {
    private static final int CHUNK = 1 << 15;

    private final Writer out;
    private final Deque<String> lines = new ArrayDeque<>();
    private long lastProgress = System.nanoTime();

    Outbox(OutputStream stream) {
        out = new OutputStreamWriter(stream, UTF_8);
        Thread.ofPlatform().name("octa-mcp-out").daemon().start(this::writeAll);
    }

    synchronized void add(String line) {
        if (lines.isEmpty()) {
            lastProgress = System.nanoTime();
        }
        lines.add(line);
        notifyAll();
    }

    synchronized int waiting() {
        return lines.size();
    }

    /** Returns when every line is written, or the client has read nothing for {@code patience}. */
    synchronized void drain(Duration patience) throws InterruptedException {
        while (!lines.isEmpty() && System.nanoTime() - lastProgress < patience.toNanos()) {
            TimeUnit.NANOSECONDS.timedWait(this, lastProgress + patience.toNanos() - System.nanoTime());
        }
    }

    private void writeAll() {
        try {
            while (true) {
                write(next());
                written();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void write(String line) {
        try {
            for (int at = 0; at < line.length(); at += CHUNK) {
                out.write(line, at, Math.min(CHUNK, line.length() - at));
                progressed();
            }
            out.write('\n');
            out.flush();
        } catch (IOException e) {
            // The client has closed its end, so there is nobody to tell.
        }
    }

    private synchronized String next() throws InterruptedException {
        while (lines.isEmpty()) {
            wait();
        }
        return lines.getFirst();
    }

    private synchronized void progressed() {
        lastProgress = System.nanoTime();
    }

    private synchronized void written() {
        lines.removeFirst();
        notifyAll();
    }
}
