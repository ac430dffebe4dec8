package octa.storage.io;

import com.google.common.collect.Iterators;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * The part of a {@link Spool} that is on disk: sorted runs in one temporary file, merged by Guava as they are read.
 * The external sorters in libraries reopen their files by name, so a killed process would leave those behind.
 */
final class SortedRuns<T> {
    private static final int BUFFER = 64 << 10;
    private static final int SMALLEST_BUFFER = 1 << 10;
    private static final int BUFFERS_OF_ONE_PASS = 4 << 20;

    private record Extent(long offset, long count) {}

    private final Comparator<? super T> order;
    private final Spool.Codec<T> codec;
    private final FileChannel file;
    private final List<Extent> runs = new ArrayList<>();
    private @Nullable T last;

    SortedRuns(Comparator<? super T> order, Spool.Codec<T> codec) {
        this.order = order;
        this.codec = codec;
        try {
            this.file = TempFiles.open();
        } catch (IOException e) {
            throw TempFiles.failure(e);
        }
    }

    /** Items that follow the last run in order extend it, so sorted input needs no merging. */
    void append(List<T> sorted) {
        if (sorted.isEmpty()) {
            return;
        }
        try {
            boolean follows = last != null && order.compare(last, sorted.getFirst()) <= 0;
            Extent run = follows ? runs.removeLast() : new Extent(file.position(), 0);
            var out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), BUFFER));
            for (T item : sorted) {
                codec.write(out, item);
            }
            out.flush();
            runs.add(new Extent(run.offset(), run.count() + sorted.size()));
            last = sorted.getLast();
        } catch (IOException e) {
            throw TempFiles.failure(e);
        }
    }

    Iterator<T> merged() {
        int buffer = Math.clamp(BUFFERS_OF_ONE_PASS / runs.size(), SMALLEST_BUFFER, BUFFER);
        List<RunReader> readers =
                runs.stream().map(run -> new RunReader(run, buffer)).toList();
        return readers.size() == 1 ? readers.getFirst() : Iterators.mergeSorted(readers, order);
    }

    void close() {
        try {
            file.close();
        } catch (IOException e) {
            // Nothing in the file is needed any more.
        }
    }

    /** Reads by position, so that any number of passes can share the file. */
    private final class RunReader extends InputStream implements Iterator<T> {
        private final DataInputStream data = new DataInputStream(this);
        private final ByteBuffer buffer;
        private long position;
        private long left;

        RunReader(Extent run, int bufferSize) {
            this.buffer = ByteBuffer.allocate(bufferSize).limit(0);
            this.position = run.offset();
            this.left = run.count();
        }

        @Override
        public boolean hasNext() {
            return left > 0;
        }

        @Override
        public T next() {
            if (left == 0) {
                throw new NoSuchElementException();
            }
            left--;
            try {
                return codec.read(data);
            } catch (IOException e) {
                throw TempFiles.failure(e);
            }
        }

        @Override
        public int read() throws IOException {
            return fill() ? buffer.get() & 0xFF : -1;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (!fill()) {
                return -1;
            }
            int count = Math.min(length, buffer.remaining());
            buffer.get(into, offset, count);
            return count;
        }

        private boolean fill() throws IOException {
            if (!buffer.hasRemaining()) {
                file.read(buffer.clear(), position);
                position += buffer.flip().limit();
            }
            return buffer.hasRemaining();
        }
    }
}
