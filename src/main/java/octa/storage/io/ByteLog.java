package octa.storage.io;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Bytes that are appended, and later read by their place. They move to a temporary file once there are many. */
public final class ByteLog implements AutoCloseable {
    private static final int MAX_TAIL = 1 << 20;

    /** Once there is a file, an append of this length is worth a write of its own. */
    private static final int LONG = 8 << 10;

    /** The JDK copies each transfer through a buffer of its length, which the thread then keeps. */
    private static final int MAX_TRANSFER = 256 << 10;

    private byte[] tail = {};
    private int tailLength;
    private long tailStart;
    private @Nullable FileChannel file;

    /** Returns their place. Many threads may append at once. */
    public long append(byte[] bytes, int from, int length) {
        long place;
        FileChannel target;
        synchronized (this) {
            boolean direct = length > MAX_TAIL || (file != null && length >= LONG);
            if (direct || tailLength + length > MAX_TAIL) {
                transfer(file(), tail, 0, tailLength, tailStart, true);
                tailStart += tailLength;
                tailLength = 0;
            }
            place = tailStart + tailLength;
            if (!direct) {
                if (tailLength + length > tail.length) {
                    tail = Arrays.copyOf(tail, Math.min(MAX_TAIL, 2 * (tailLength + length)));
                }
                System.arraycopy(bytes, from, tail, tailLength, length);
                tailLength += length;
                return place;
            }
            tailStart += length;
            target = file();
        }
        transfer(target, bytes, from, length, place, true);
        return place;
    }

    /** Reads bytes that one append wrote. */
    public void read(long place, byte[] into, int from, int length) {
        FileChannel source;
        synchronized (this) {
            if (place >= tailStart) {
                System.arraycopy(tail, (int) (place - tailStart), into, from, length);
                return;
            }
            source = file();
        }
        transfer(source, into, from, length, place, false);
    }

    private FileChannel file() {
        try {
            if (file == null) {
                file = TempFiles.open();
            }
            return file;
        } catch (IOException e) {
            throw TempFiles.failure(e);
        }
    }

    private static void transfer(FileChannel channel, byte[] bytes, int from, int length, long place, boolean write) {
        try {
            for (int done = 0; done < length; ) {
                ByteBuffer buffer = ByteBuffer.wrap(bytes, from + done, Math.min(length - done, MAX_TRANSFER));
                int count = write ? channel.write(buffer, place + done) : channel.read(buffer, place + done);
                if (count < 0) {
                    throw new EOFException();
                }
                done += count;
            }
        } catch (IOException e) {
            throw TempFiles.failure(e);
        }
    }

    @Override
    public synchronized void close() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException _) {
            // Nothing in the file is needed any more.
        }
    }
}
