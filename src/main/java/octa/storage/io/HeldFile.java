package octa.storage.io;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Optional;

/** A small remote file that is fetched once. Each look at its footer or its rows would otherwise be a request. */
public record HeldFile(String name, ByteBuffer content) implements RangeFile {
    public static final int MAX_BYTES = 256 << 10;

    public static HeldFile of(RangeFile file) throws IOException {
        return new HeldFile(file.name(), ByteBuffer.wrap(file.read(0, (int) file.size())));
    }

    @Override
    public long size() {
        return content.limit();
    }

    @Override
    public byte[] read(long offset, int length) {
        var bytes = new byte[length];
        content.get((int) offset, bytes);
        return bytes;
    }

    @Override
    public InputStream stream(long offset) {
        return new ByteArrayInputStream(read(offset, (int) (size() - offset)));
    }

    @Override
    public Optional<Path> localPath() {
        return Optional.empty();
    }
}
