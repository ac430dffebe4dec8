package octa.storage;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import octa.storage.io.RangeFile;
import octa.storage.model.Content;
import octa.storage.model.Entry;

/** A listed file as a {@link RangeFile}. */
final class EntryFile implements RangeFile {
    private final Folder folder;
    private final Entry entry;
    private long size;

    EntryFile(Folder folder, Entry entry) {
        this.folder = folder;
        this.entry = entry;
        this.size = entry.size();
    }

    @Override
    public String name() {
        return entry.path().name();
    }

    @Override
    public long size() throws IOException {
        if (size == Entry.UNKNOWN_SIZE) {
            try (InputStream in = stream(0)) {
                size = in.transferTo(OutputStream.nullOutputStream());
            }
        }
        return size;
    }

    @Override
    public byte[] read(long offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, size());
        byte[] bytes = new byte[length];
        if (length > 0) {
            try (InputStream in = folder.read(entry, offset, length)) {
                in.readNBytes(bytes, 0, length);
            }
        }
        return bytes;
    }

    @Override
    public InputStream stream(long offset) throws IOException {
        if (size != Entry.UNKNOWN_SIZE && offset >= size) {
            return InputStream.nullInputStream();
        }
        return folder.read(entry, offset, entry.hasSize() ? size - offset : Content.TO_END);
    }

    @Override
    public Optional<Path> localPath() {
        return Folder.bytes(entry).localPath(entry);
    }
}
