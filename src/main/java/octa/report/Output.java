package octa.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Arrays;
import octa.error.OctaException;
import octa.error.Printable;
import octa.storage.io.LocalFailures;

/** Where a result goes: buffered, in UTF-8, and with a failed write that cannot go unnoticed. */
public final class Output {
    /** The reader has gone away, as {@code head} does. That is no error to report. */
    public static final class ClosedPipeException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        ClosedPipeException(IOException cause) {
            super(cause);
        }
    }

    private final OutputStream out;
    private final boolean terminal;
    private final byte[] buffer = new byte[1 << 16];
    private int used;

    public Output(OutputStream out, boolean terminal) {
        this.out = out;
        this.terminal = terminal;
    }

    /** Writes octa's own text, or text that is already escaped. */
    public void write(String text) {
        write(text.getBytes(UTF_8));
    }

    public void line(String text) {
        write(text);
        write('\n');
    }

    /** Writes users' text exactly, except that a terminal gets no control character. */
    public void data(String text) {
        write(terminal ? Printable.of(text) : text);
    }

    /** {@link #write(byte[])} as a stream, for a library. Flushing or closing it does nothing. */
    public OutputStream stream() {
        return new OutputStream() {
            @Override
            public void write(int b) {
                Output.this.write(new byte[] {(byte) b});
            }

            @Override
            public void write(byte[] source, int offset, int length) {
                Output.this.write(Arrays.copyOfRange(source, offset, offset + length));
            }
        };
    }

    /** {@link #data} as a writer, for a library. Flushing or closing it only empties its own buffer into this one. */
    public Writer dataWriter() {
        var text = new OutputStreamWriter(stream(), UTF_8);
        return new Writer() {
            @Override
            public void write(char[] source, int offset, int length) throws IOException {
                String piece = new String(source, offset, length);
                text.write(terminal ? Printable.of(piece) : piece);
            }

            @Override
            public void flush() throws IOException {
                text.flush();
            }

            @Override
            public void close() throws IOException {
                text.flush();
            }
        };
    }

    public boolean isTerminal() {
        return terminal;
    }

    public void write(char ascii) {
        if (used == buffer.length) {
            flush();
        }
        buffer[used++] = (byte) ascii;
    }

    public void write(byte[] bytes) {
        int at = 0;
        while (at < bytes.length) {
            if (used == buffer.length) {
                flush();
            }
            int count = Math.min(bytes.length - at, buffer.length - used);
            System.arraycopy(bytes, at, buffer, used, count);
            used += count;
            at += count;
        }
    }

    public void flush() {
        int count = used;
        used = 0;
        try {
            if (count > 0) {
                out.write(buffer, 0, count);
            }
        } catch (IOException e) {
            if (String.valueOf(e.getMessage()).contains("pipe")) {
                throw new ClosedPipeException(e);
            }
            throw new OctaException(
                    "the result could not be written: " + LocalFailures.of(e).reason(), e);
        }
    }
}
