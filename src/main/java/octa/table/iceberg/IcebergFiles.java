package octa.table.iceberg;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.util.function.Function;
import octa.storage.io.RangeChannel;
import octa.storage.io.RangeFile;
import octa.table.log.LoggedPath;
import octa.table.log.TableFolder;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.SeekableInputStream;

/** Iceberg's read-only view of a table's folder. {@code locate} finds the file for a location in the metadata. */
record IcebergFiles(TableFolder root, Function<String, LoggedPath> locate) implements FileIO {
    @Override
    public InputFile newInputFile(String location) {
        try {
            RangeFile file = root.open(locate.apply(location));
            return new Input(location, file, file.size());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public OutputFile newOutputFile(String location) {
        throw new UnsupportedOperationException("octa never changes a table");
    }

    @Override
    public void deleteFile(String location) {
        throw new UnsupportedOperationException("octa never changes a table");
    }

    private record Input(String location, RangeFile file, long size) implements InputFile {
        @Override
        public long getLength() {
            return size;
        }

        @Override
        public boolean exists() {
            return true;
        }

        @Override
        public SeekableInputStream newStream() {
            try {
                return new Stream(new RangeChannel(file));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private static final class Stream extends SeekableInputStream {
        private final RangeChannel channel;
        private final InputStream in;

        Stream(RangeChannel channel) {
            this.channel = channel;
            this.in = Channels.newInputStream(channel);
        }

        @Override
        public long getPos() {
            return channel.position();
        }

        @Override
        public void seek(long position) throws IOException {
            channel.position(position);
        }

        @Override
        public int read() throws IOException {
            return in.read();
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            return in.read(into, offset, length);
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}
