package octa.compare;

import com.google.api.gax.paging.Page;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import octa.storage.connection.Connection;
import octa.storage.model.CanonicalLocation;
import octa.storage.model.Checksum;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.Location;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import octa.storage.spi.Backend;
import octa.storage.spi.Store;

/** {@code mem://bucket}: lets the engine's tests count what is fetched and choose what a store says of a file. */
final class MemoryBuckets implements Backend {
    final Map<String, List<Entry>> buckets = new HashMap<>();
    final AtomicLong bytesServed = new AtomicLong();
    final AtomicInteger pagesServed = new AtomicInteger();
    boolean inOrder = true;
    Set<String> hints = Set.of();

    void put(String bucket, String key, byte[] data, Checksum... checksums) {
        add(bucket, key, data.length, List.of(checksums), (_, offset, length) -> serve(data, offset, length));
    }

    void putWithoutSize(String bucket, String key, byte[] data) {
        add(bucket, key, Entry.UNKNOWN_SIZE, List.of(), (_, offset, length) -> serve(data, offset, length));
    }

    void putArchived(String bucket, String key, long size) {
        add(bucket, key, size, List.of(), (_, _, _) -> {
            throw new StorageException(Code.ARCHIVED, "archived");
        });
    }

    void add(String bucket, String key, long size, List<Checksum> checksums, Content.Bytes bytes) {
        buckets.computeIfAbsent(bucket, _ -> new ArrayList<>())
                .add(new Entry(EntryPath.of(key), size, 0, "v1", checksums, bytes));
    }

    private InputStream serve(byte[] data, long offset, long length) {
        int count = (int) (length == Content.TO_END ? data.length - offset : length);
        bytesServed.addAndGet(count);
        return new ByteArrayInputStream(data, (int) offset, count);
    }

    @Override
    public List<String> schemes() {
        return List.of("mem");
    }

    @Override
    public Store open(Location location, Connection connection) {
        // A location with a path is one object.
        List<Entry> entries = location.path().isEmpty() ? buckets.get(location.host()) : List.of();
        return new Store.Flat() {
            // One key to a page.
            @Override
            public Page list(String token, boolean recursive) {
                pagesServed.incrementAndGet();
                if (entries.isEmpty()) {
                    return new Page(List.of(), List.of(), null);
                }
                int at = token == null ? 0 : Integer.parseInt(token);
                return new Page(
                        List.of(entries.get(at)), List.of(), at + 1 < entries.size() ? String.valueOf(at + 1) : null);
            }

            @Override
            public boolean listsInOrder() {
                return inOrder;
            }

            @Override
            public CanonicalLocation place() {
                return new CanonicalLocation(location.host(), location.path(), hints);
            }

            @Override
            public Entry asFile() throws StorageException {
                return buckets.get(location.host()).stream()
                        .filter(entry -> entry.path().toString().equals(location.path()))
                        .findFirst()
                        .orElseThrow(() -> new StorageException(Code.NOT_A_FILE, "not a file"));
            }
        };
    }
}
