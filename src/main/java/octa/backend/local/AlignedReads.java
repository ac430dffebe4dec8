package octa.backend.local;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Reads a file through a buffer that starts on a page. The JDK's own starts 16 bytes after one, and on AMD Zen 3 the
 * kernel takes four times as long to copy to there.
 */
final class AlignedReads {
    private static final int PAGE = 4096;

    /** Small enough to be in the core's cache still when it is copied on. */
    private static final int SIZE = 64 << 10;

    /** There are as many as there have been reads at one time. */
    private static final Queue<ByteBuffer> FREE = new ConcurrentLinkedQueue<>();

    private AlignedReads() {}

    /** Returns how many bytes were read, or -1 at the end of the file. */
    static int read(FileChannel channel, long position, byte[] into, int offset, int length) throws IOException {
        ByteBuffer buffer = FREE.poll();
        if (buffer == null) {
            buffer = ByteBuffer.allocateDirect(SIZE + PAGE).alignedSlice(PAGE);
        }
        try {
            int count = channel.read(buffer.clear().limit(Math.min(length, SIZE)), position);
            if (count > 0) {
                buffer.get(0, into, offset, count);
            }
            return count;
        } finally {
            FREE.add(buffer);
        }
    }
}
