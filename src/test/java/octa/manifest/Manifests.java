package octa.manifest;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import octa.manifest.archive.ArchiveFormat;
import octa.manifest.checksums.ChecksumListFormat;
import octa.manifest.snapshot.SnapshotFormat;
import octa.run.Run;
import octa.storage.io.RangeFile;
import octa.storage.model.Checksum;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;

/** The manifest beans, wired by hand, and a way to read one from memory. */
public final class Manifests {
    public static final ObjectMapper MAPPER = new ObjectMapper();
    public static final ManifestFormat SNAPSHOT = new SnapshotFormat(() -> MAPPER);
    public static final ManifestFormat CHECKSUMS = new ChecksumListFormat();
    public static final ManifestFormat ARCHIVE = new ArchiveFormat();

    /** Every format. A new one is added here. */
    public static final List<ManifestFormat> FORMATS = List.of(SNAPSHOT, CHECKSUMS, ARCHIVE);

    /** What a manifest passed on: links as "path -> target", and gaps as "path code". */
    public record Contents(List<Entry> files, List<String> links, List<String> gaps) implements Manifest.Sink {
        @Override
        public void file(Entry entry) {
            files.add(entry);
        }

        @Override
        public void link(EntryPath path, String target, long modifiedNanos) {
            links.add(path + " -> " + target);
        }

        @Override
        public void gap(EntryPath path, StorageException cause) {
            gaps.add(path + " " + cause.code().id());
        }
    }

    private Manifests() {}

    public static Contents read(ManifestFormat format, String name, byte[] bytes) throws IOException {
        var contents = new Contents(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        try (Manifest manifest = format.open(new InMemory(name, bytes), name, new Run())) {
            manifest.read(Set.of(Checksum.Algorithm.BLAKE3), contents);
        }
        return contents;
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record InMemory(String name, byte[] bytes) implements RangeFile {
        @Override
        public long size() {
            return bytes.length;
        }

        @Override
        public byte[] read(long offset, int length) {
            Objects.checkFromIndexSize(offset, length, bytes.length);
            return Arrays.copyOfRange(bytes, (int) offset, (int) offset + length);
        }

        @Override
        public InputStream stream(long offset) {
            return new ByteArrayInputStream(bytes, (int) offset, bytes.length);
        }

        @Override
        public Optional<Path> localPath() {
            return Optional.empty();
        }
    }
}
