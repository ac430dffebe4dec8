package octa.storage.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Optional;
import octa.storage.model.StorageException;

/** A file on any storage, read by ranges of bytes. A failure of the storage is a {@link StorageException}. */
public interface RangeFile {
    /** The file's own name, without its folders. */
    String name();

    long size() throws IOException;

    /** Exactly these bytes, which must lie inside the file. On a network each call is one request. */
    byte[] read(long offset, int length) throws IOException;

    /** The bytes from {@code offset} to the end, unbuffered. Closing it early does not download the rest. */
    InputStream stream(long offset) throws IOException;

    /** The file on this machine, for a library that reads nothing else. */
    Optional<Path> localPath();
}
