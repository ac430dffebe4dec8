package octa.storage;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import octa.run.Run;
import octa.storage.filter.Filter;
import octa.storage.io.RangeFile;
import octa.storage.listing.ListOptions;
import octa.storage.listing.ListedRoot;
import octa.storage.listing.Listing;
import octa.storage.model.CanonicalLocation;
import octa.storage.model.Checksum;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.Location;
import octa.storage.model.RealPaths;
import octa.storage.model.StorageException;
import octa.storage.retry.Retries;
import octa.storage.spi.Store;

/** A location that one call may use: it is listed and read through here, with retries. */
public final class Folder {
    private final Location location;
    private final Store store;
    private final CanonicalLocation place;
    private final ListedRoot root;
    private final Retries retries;

    Folder(Location location, Store store, Predicate<CanonicalLocation> allowed, Retries retries, Run run)
            throws StorageException {
        this.location = location;
        this.store = store;
        this.retries = retries;
        this.place = retries.call(store::place);
        this.root = new ListedRoot(location, place, allowed, retries, run);
    }

    public Location location() {
        return location;
    }

    public CanonicalLocation place() {
        return place;
    }

    /** See {@link Store#endpoint}. */
    public String endpoint() {
        return store.endpoint();
    }

    /** Whether each request waits for a network, so that many should be in progress at once. */
    public boolean hasLatency() {
        return !location.isLocal();
    }

    /** Whether reading a file is a download, which a stored checksum can save. */
    public boolean needsDownload() {
        return !location.isLocal();
    }

    /** Whether the two could be one folder under two names, although that is not certain. */
    public boolean mayBeSamePlaceAs(Folder other) {
        return place.mayBe(other.place);
    }

    /** Whether the two are known to be one folder. It also sees through a bind mount, which no path shows. */
    public boolean isSamePlaceAs(Folder other) {
        try {
            return place.equals(other.place)
                    || (location.isLocal()
                            && other.location.isLocal()
                            && Files.isSameFile(location.localPath(), other.location.localPath()));
        } catch (IOException e) {
            // Listing the folder reports this.
            return false;
        }
    }

    /** The caller closes the listing. A root that cannot be listed ends the call: it is never an empty folder. */
    public Listing list(ListOptions options) {
        try {
            return root.list(store, options);
        } catch (StorageException e) {
            throw retries.fatal(e);
        }
    }

    /** The location itself, as a file. */
    public RangeFile asFile() {
        return file(asEntry());
    }

    /** The location itself, as a listed file under its last name. */
    public Entry asEntry() {
        try {
            return retries.contact(store::asFile);
        } catch (StorageException e) {
            throw retries.fatal(e);
        }
    }

    /** False for a folder, and for a location that cannot be reached: listing it then says why. */
    public boolean isFile() {
        try {
            retries.contact(store::asFile);
            return true;
        } catch (StorageException e) {
            return false;
        }
    }

    public RangeFile file(Entry entry) {
        return new EntryFile(this, entry);
    }

    /** Exactly {@code length} bytes, or a failure; or all the rest for {@link Content#TO_END}. */
    public InputStream read(Entry entry, long offset, long length) throws StorageException {
        return retries.read(bytes(entry), entry, offset, length);
    }

    /** See {@link Content.Bytes#seeks}. */
    public boolean seeks(Entry entry) {
        try {
            return retries.ask(entry, () -> bytes(entry).seeks(entry));
        } catch (StorageException e) {
            // Reading the file reports this.
            return true;
        }
    }

    /** Called after the last read of a file whose bytes decide a verdict. */
    public void verifyUnchanged(Entry entry) throws StorageException {
        retries.ask(entry, () -> {
            bytes(entry).verifyUnchanged(entry);
            return true;
        });
    }

    public List<Checksum> checksums(Entry entry) throws StorageException {
        return retries.ask(entry, () -> bytes(entry).checksums(entry));
    }

    public Optional<String> checksumCaveat() {
        return store.checksumCaveat();
    }

    /** Adds a local file to what a filter leaves out, if the file lies in this folder. */
    public Filter leaveOut(Filter filter, Path file) {
        if (!location.isLocal()) {
            return filter;
        }
        Path top = RealPaths.resolve(location.localPath());
        Path real = RealPaths.resolve(file);
        return real.startsWith(top)
                ? filter.without(EntryPath.of(top.relativize(real).toString().replace(File.separatorChar, '/')))
                : filter;
    }

    /** A path inside the folder, in full, for messages. */
    public String nameOf(EntryPath path) {
        return location + "/" + path;
    }

    static Content.Bytes bytes(Entry entry) {
        return switch (entry.content()) {
            case Content.Bytes bytes -> bytes;
            case Content.Digest _, Content.Link _ -> throw new IllegalArgumentException("there are no bytes to read");
        };
    }
}
