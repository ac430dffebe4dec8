package octa.backend.bucket;

import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import octa.backend.http.Download;
import octa.backend.http.RangeBody;
import octa.error.OctaException;
import octa.storage.model.CanonicalLocation;
import octa.storage.model.Checksum;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.Location;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import octa.storage.spi.Store;
import org.jspecify.annotations.Nullable;

/** The keys under one prefix, seen as a folder. */
public final class BucketStore implements Store.Flat {
    private final Bucket bucket;
    private final String path;
    private final String prefix;
    private final Content underPrefix;

    public BucketStore(Bucket bucket, Location location) {
        this.bucket = bucket;
        this.path = location.path();
        this.prefix = path.isEmpty() ? "" : path + "/";
        this.underPrefix = new Reads(bucket, entry -> prefix + entry.path());
    }

    /** The location's bucket. Its name goes into host names and paths, so it may hold nothing that would change them. */
    public static String bucketName(Location location) {
        if (location.port() != Location.NO_PORT) {
            throw new OctaException(location + ": a bucket has no port; to reach another server, save a connection "
                    + "with endpoint=URL");
        }
        if (!location.host().matches("[A-Za-z0-9$][A-Za-z0-9._-]*")) {
            throw new OctaException(location + ": a bucket's name has only letters, digits, '.', '-' and '_'");
        }
        return location.host();
    }

    @Override
    public CanonicalLocation place() {
        return new CanonicalLocation(bucket.identity(), path);
    }

    @Override
    public boolean listsInOrder() {
        return bucket.listsInOrder();
    }

    @Override
    public Optional<String> checksumCaveat() {
        return bucket.checksumCaveat();
    }

    @Override
    public Entry asFile() throws StorageException {
        if (path.isEmpty()) {
            throw new StorageException(Code.NOT_A_FILE, "is a whole bucket, not a file");
        }
        return alone(bucket.describe(path), path.substring(path.lastIndexOf('/') + 1));
    }

    @Override
    public Page list(@Nullable String token, boolean recursive) throws StorageException {
        Bucket.Listing listing = bucket.list(prefix, token, recursive);
        List<Entry> files = new ArrayList<>(listing.blobs().size());
        List<EntryPath> folders = new ArrayList<>();
        for (String folder : listing.folders()) {
            folders.add(folder(folder));
        }
        for (Bucket.Blob blob : listing.blobs()) {
            String name = inside(blob.key());
            if (blob.size() == 0 && blob.key().endsWith("/")) {
                folders.add(folder(blob.key()));
            } else {
                // A "marker" that holds bytes is data. The location's own has no name left, so it goes by its slash.
                files.add(name.isEmpty() ? alone(blob, "/") : entry(blob, name, underPrefix));
            }
        }
        String next = listing.next();
        return new Page(files, folders, next == null || next.isEmpty() ? null : next);
    }

    private EntryPath folder(String key) throws StorageException {
        String name = inside(key);
        return EntryPath.of(name.endsWith("/") ? name.substring(0, name.length() - 1) : name);
    }

    private String inside(String key) throws StorageException {
        if (!key.startsWith(prefix)) {
            throw new StorageException(Code.IO_ERROR, "the server listed a key outside the prefix that was asked for");
        }
        return key.substring(prefix.length());
    }

    private Entry alone(Bucket.Blob blob, String name) {
        return entry(blob, name, new Reads(bucket, _ -> blob.key()));
    }

    private static Entry entry(Bucket.Blob blob, String name, Content content) {
        return new Entry(
                EntryPath.of(name),
                blob.size(),
                Entry.nanos(blob.modified()),
                blob.version(),
                blob.checksums(),
                content);
    }

    private record Reads(Bucket bucket, Function<Entry, String> key) implements Content.Bytes {
        @Override
        public InputStream open(Entry entry, long offset, long length) throws StorageException {
            Download download = bucket.get(key.apply(entry), entry.version(), RangeBody.header(entry, offset, length));
            return RangeBody.of(download, entry, offset, length, RangeBody.Mismatches.STRICT);
        }

        @Override
        public List<Checksum> checksums(Entry entry) throws StorageException {
            return bucket.checksums(key.apply(entry), entry);
        }
    }
}
