package octa.storage.io;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Optional;

/** A file whose reads all go through one {@link RangeChannel}, so that small ones cost no request each. */
public final class BufferedFile implements RangeFile, Closeable {
    private final RangeFile file;
    private final RangeChannel channel;

    public BufferedFile(RangeFile file) throws IOException {
        this.file = file;
        this.channel = new RangeChannel(file);
    }

    @Override
    public String name() {
        return file.name();
    }

    @Override
    public long size() {
        return channel.size();
    }

    @Override
    public byte[] read(long offset, int length) throws IOException {
        return stream(offset).readNBytes(length);
    }

    @Override
    public InputStream stream(long start) {
        return new BulkStream() {
            private long position = start;

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int count = channel.position(position).read(ByteBuffer.wrap(buffer, offset, length));
                position += Math.max(count, 0);
                return count;
            }
        };
    }

    @Override
    public Optional<Path> localPath() {
        return file.localPath();
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
