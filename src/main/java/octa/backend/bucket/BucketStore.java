package octa.backend.bucket;

import com.google.api.gax.paging.Page;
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
final class BucketStore implements Store.Flat {
    private final Bucket bucket;
    private final String path;
    private final String prefix;
    private final String listed;
    private final Content readable;
    private final Content archived;

    BucketStore(Bucket bucket, String path) {
        this(bucket, path, "");
    }

    /** Only the keys that start with {@code subfolder} are listed. */
    private BucketStore(Bucket bucket, String path, String subfolder) {
        this.bucket = bucket;
        this.path = path;
        this.prefix = path.isEmpty() ? "" : path + "/";
        this.listed = prefix + subfolder;
        this.readable = new Reads(bucket, entry -> prefix + entry.path(), false);
        this.archived = new Reads(bucket, entry -> prefix + entry.path(), true);
    }

    /** The location's bucket. Its name goes into host names and paths, so it may hold nothing that would change them. */
    static String bucketName(Location location) {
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
        return bucket.place(path);
    }

    @Override
    public String endpoint() {
        return bucket.endpoint();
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
    public Optional<Entry> find(EntryPath file) throws StorageException {
        String name = file.toString();
        // A key is text, so it cannot be a name whose bytes are not UTF-8.
        if (!EntryPath.of(name).equals(file)) {
            return Optional.empty();
        }
        try {
            Bucket.Blob blob = bucket.describe(prefix + name);
            return isFolderMarker(blob) ? Optional.empty() : Optional.of(entry(blob, name));
        } catch (StorageException e) {
            if (e.code() == Code.NOT_FOUND || e.code() == Code.NOT_A_FILE) {
                return Optional.empty();
            }
            throw e;
        }
    }

    @Override
    public Flat under(EntryPath folder) {
        return folder.equals(EntryPath.ROOT) ? this : new BucketStore(bucket, path, folder + "/");
    }

    @Override
    public boolean canStartAfter() {
        return bucket.canStartAfter();
    }

    @Override
    public boolean suitsSplitting(boolean skipsKeys) {
        return bucket.suitsSplitting(skipsKeys);
    }

    @Override
    public Page list(@Nullable String token, boolean recursive) throws StorageException {
        return page(bucket.list(listed, null, token, recursive));
    }

    @Override
    public Page listAfter(EntryPath after, @Nullable String token, boolean recursive) throws StorageException {
        return page(bucket.list(listed, prefix + after, token, recursive));
    }

    private Page page(Bucket.Listing listing) throws StorageException {
        List<Entry> files = new ArrayList<>(listing.blobs().size());
        List<EntryPath> folders = new ArrayList<>();
        for (String folder : listing.folders()) {
            folders.add(folder(folder));
        }
        for (Bucket.Blob blob : listing.blobs()) {
            String name = inside(blob.key());
            if (isFolderMarker(blob)) {
                folders.add(folder(blob.key()));
            } else {
                // A key that ends in a slash and holds bytes is a file. If it is the prefix itself, it is named "/".
                files.add(name.isEmpty() ? alone(blob, "/") : entry(blob, name));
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

    private static boolean isFolderMarker(Bucket.Blob blob) {
        return blob.size() == 0 && blob.key().endsWith("/");
    }

    private Entry entry(Bucket.Blob blob, String name) {
        return entry(blob, name, blob.archived() ? archived : readable);
    }

    private Entry alone(Bucket.Blob blob, String name) {
        return entry(blob, name, new Reads(bucket, _ -> blob.key(), blob.archived()));
    }

    private static Entry entry(Bucket.Blob blob, String name, Content content) {
        return new Entry(
                EntryPath.of(name),
                blob.size(),
                Entry.nanos(blob.modified()),
                blob.version(),
                Checksums.withoutPlaceholders(blob.checksums(), blob.size()),
                content);
    }

    private record Reads(Bucket bucket, Function<Entry, String> key, boolean archived) implements Content.Bytes {
        @Override
        public boolean isArchived(Entry entry) {
            return archived;
        }

        @Override
        public InputStream open(Entry entry, long offset, long length) throws StorageException {
            Download download = bucket.get(key.apply(entry), entry.version(), RangeBody.header(entry, offset, length));
            return RangeBody.of(download, entry, offset, length, RangeBody.Mismatches.STRICT);
        }

        @Override
        public List<Checksum> checksums(Entry entry) throws StorageException {
            return Checksums.withoutPlaceholders(bucket.checksums(key.apply(entry), entry), entry.size());
        }

        @Override
        public boolean versionShowsChanges(Entry entry) {
            String version = entry.version();
            return version != null && !Checksums.isPlaceholder(Download.bareTag(version), entry.size());
        }
    }
}
