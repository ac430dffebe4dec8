package octa.format.text;

import io.airlift.compress.zstd.ZstdInputStream;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.Semaphore;
import octa.format.FormatException;
import octa.format.FormatException.Code;
import octa.run.CancelledException;
import octa.run.Run;
import octa.storage.io.BulkStream;
import octa.storage.model.StorageException;

/**
 * Decompresses zstd. The library neither skips skippable frames nor bounds the window that a frame asks for, so it is
 * shown only the frames of data, each with a window of at most 8 MiB.
 */
final class ZstdStream extends BulkStream {
    private static final int MAX_WINDOW_LOG = 23;
    private static final int MAGIC = 0xFD2FB528;
    private static final int HAS_CHECKSUM = 4;
    /** Each holds a window, and more at once would only wait for a core. */
    private static final Semaphore DECODERS = new Semaphore(4, true);

    private final Frames frames;
    private final InputStream in;
    private boolean closed;

    private ZstdStream(InputStream compressed) {
        frames = new Frames(new BufferedInputStream(compressed, 1 << 15));
        in = new ZstdInputStream(frames);
    }

    static InputStream open(InputStream compressed, Run run) {
        var stream = new ZstdStream(compressed);
        MemoryBudget.acquire(DECODERS, run);
        return stream;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        try {
            return in.read(buffer, offset, length);
        } catch (StorageException | FormatException | CancelledException e) {
            throw e;
        } catch (EOFException _) {
            throw Decompressor.cutShort("zstd");
        } catch (IOException | RuntimeException e) {
            if (frames.narrowed) {
                throw new FormatException(
                        Code.TOO_LARGE, "too large: its zstd window is over 8 MiB, as with --long or --ultra", e);
            }
            throw Decompressor.corrupt("zstd", e);
        }
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            DECODERS.release();
        }
    }

    private static final class Frames extends BulkStream {
        private final InputStream in;
        private ByteBuffer header = ByteBuffer.allocate(0);
        private int body;
        private boolean inFrame;
        private boolean checksum;
        private boolean narrowed;

        Frames(InputStream in) {
            this.in = in;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            while (!header.hasRemaining() && body == 0) {
                if (inFrame) {
                    nextBlock();
                } else if (!nextFrame()) {
                    return -1;
                }
            }
            if (header.hasRemaining()) {
                int count = Math.min(length, header.remaining());
                header.get(buffer, offset, count);
                return count;
            }
            int count = in.read(buffer, offset, Math.min(length, body));
            if (count < 0) {
                throw new EOFException();
            }
            body -= count;
            return count;
        }

        private boolean nextFrame() throws IOException {
            int first = in.read();
            if (first < 0) {
                return false;
            }
            int magic = first | (int) number(3) << 8;
            if (magic >>> 4 == 0x184D2A5) {
                in.skipNBytes(number(4));
                return true;
            }
            if (magic != MAGIC) {
                throw new IOException("no frame starts here");
            }
            int flags = (int) number(1);
            boolean oneSegment = (flags & 0x20) != 0;
            int descriptor = oneSegment ? 0 : (int) number(1);
            if (number((1 << (flags & 3)) >> 1) != 0) {
                throw new FormatException(Code.UNSUPPORTED, "its zstd stream needs a dictionary");
            }
            int sizeBytes = flags >> 6 == 0 ? (oneSegment ? 1 : 0) : 1 << (flags >> 6);
            long size = number(sizeBytes) + (sizeBytes == 2 ? 256 : 0);
            int windowLog = oneSegment
                    ? Math.max(17, Long.SIZE - Long.numberOfLeadingZeros(Math.max(size, 1) - 1))
                    : 10 + ((descriptor + 7) >> 3);
            narrowed = windowLog > MAX_WINDOW_LOG;
            checksum = (flags & HAS_CHECKSUM) != 0;
            inFrame = true;
            header = ByteBuffer.allocate(6)
                    .putInt(Integer.reverseBytes(MAGIC))
                    .put((byte) (flags & HAS_CHECKSUM))
                    .put((byte) ((Math.min(windowLog, MAX_WINDOW_LOG) - 10) << 3))
                    .flip();
            return true;
        }

        private void nextBlock() throws IOException {
            int block = (int) number(3);
            boolean repeatsOneByte = (block >> 1 & 3) == 1;
            inFrame = (block & 1) == 0;
            body = (repeatsOneByte ? 1 : block >> 3) + (checksum && !inFrame ? Integer.BYTES : 0);
            header = ByteBuffer.wrap(new byte[] {(byte) block, (byte) (block >> 8), (byte) (block >> 16)});
        }

        private long number(int bytes) throws IOException {
            long value = 0;
            for (int i = 0; i < bytes; i++) {
                long next = in.read();
                if (next < 0) {
                    throw new EOFException();
                }
                value |= next << (8 * i);
            }
            return value;
        }
    }
}
