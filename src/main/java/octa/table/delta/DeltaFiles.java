package octa.table.delta;

import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.defaults.engine.fileio.InputFile;
import io.delta.kernel.defaults.engine.fileio.OutputFile;
import io.delta.kernel.defaults.engine.fileio.SeekableInputStream;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.util.Optional;
import java.util.TreeMap;
import octa.format.FormatException;
import octa.storage.io.RangeChannel;
import octa.storage.io.RangeFile;
import octa.table.log.LoggedPath;
import octa.table.log.TableFolder;

/** Kernel's read-only view of a table's folder. */
final class DeltaFiles implements FileIO {
    /** Kernel is given this in place of the real location, which it would parse as a URI. */
    static final String ROOT = "octa:/table";

    private static final String LOG = ROOT + "/" + DeltaSource.LOG + "/";

    private final TableFolder root;

    DeltaFiles(TableFolder root) {
        this.root = root;
    }

    LoggedPath locate(String path) {
        LoggedPath inside = LoggedPath.under(ROOT, path);
        return inside.inside() ? inside : root.locate(path);
    }

    RangeFile logFile(String name) throws IOException {
        return root.open(locate(LOG + name));
    }

    @Override
    public CloseableIterator<FileStatus> listFrom(String path) throws IOException {
        var listing = new TreeMap<String, FileStatus>();
        for (String name : root.logFiles()) {
            listing.put(LOG + name, getFileStatus(LOG + name));
            // Kernel insists on the commit of a checkpoint's version, although it reads only the checkpoint. If it
            // does need the commit, opening it fails.
            if (DeltaSource.CHECKPOINT.matcher(name).matches()) {
                String commit = LOG + name.substring(0, DeltaSource.VERSION_DIGITS) + ".json";
                listing.putIfAbsent(commit, FileStatus.of(commit));
            }
        }
        return Utils.toCloseableIterator(listing.tailMap(path).values().iterator());
    }

    @Override
    public FileStatus getFileStatus(String path) throws IOException {
        return FileStatus.of(path, root.sizeOf(locate(path)), 0);
    }

    @Override
    public String resolvePath(String path) {
        return path;
    }

    @Override
    public InputFile newInputFile(String path, long size) {
        return new InputFile() {
            @Override
            public long length() throws IOException {
                return getFileStatus(path).getSize();
            }

            @Override
            public String path() {
                return path;
            }

            @Override
            public SeekableInputStream newStream() throws IOException {
                RangeFile file = root.open(locate(path));
                // Kernel would take an empty file for a commit that changes nothing.
                if (file.size() == 0) {
                    throw new FormatException(FormatException.Code.TRUNCATED, file.name() + " is empty");
                }
                return new Stream(new RangeChannel(file));
            }
        };
    }

    @Override
    public Optional<String> getConf(String key) {
        return Optional.empty();
    }

    @Override
    public OutputFile newOutputFile(String path) {
        throw readOnly();
    }

    @Override
    public boolean mkdirs(String path) {
        throw readOnly();
    }

    @Override
    public boolean delete(String path) {
        throw readOnly();
    }

    @Override
    public void copyFileAtomically(String from, String to, boolean overwrite) {
        throw readOnly();
    }

    private static UnsupportedOperationException readOnly() {
        return new UnsupportedOperationException("octa never changes a table");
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
        public void readFully(byte[] into, int offset, int length) throws IOException {
            if (in.readNBytes(into, offset, length) < length) {
                throw new EOFException("a file ends too soon");
            }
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
