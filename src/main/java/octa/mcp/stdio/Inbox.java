package octa.mcp.stdio;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** The lines that the extension reads. It never ends, since the extension would then drop the calls in flight. */
final class Inbox extends InputStream {
    private final BlockingQueue<byte[]> lines = new LinkedBlockingQueue<>();
    private ByteBuffer current = ByteBuffer.allocate(0);

    void add(String line) {
        lines.add((line + "\n").getBytes(UTF_8));
    }

    @Override
    public int read() throws IOException {
        return remaining().get() & 0xFF;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = Math.min(length, remaining().remaining());
        current.get(into, offset, count);
        return count;
    }

    private ByteBuffer remaining() throws IOException {
        try {
            if (!current.hasRemaining()) {
                current = ByteBuffer.wrap(lines.take());
            }
            return current;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }
}
