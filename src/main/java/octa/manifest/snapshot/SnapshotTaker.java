package octa.manifest.snapshot;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import octa.content.ChunkSizes;
import octa.content.ReadQueue;
import octa.content.Reading;
import octa.content.Source;
import octa.error.OctaException;
import octa.run.Run;
import octa.storage.Folder;
import octa.storage.Storage;
import octa.storage.filter.Filter;
import octa.storage.io.AtomicFile;
import octa.storage.io.LocalFailures;
import octa.storage.listing.ListOptions;
import octa.storage.listing.Listing;
import octa.storage.model.AccessPolicy;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.RealPaths;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/** Hashes every file of a folder into a snapshot, or fails and writes nothing. */
@Singleton
public final class SnapshotTaker {
    public record Taken(String output, long fileCount, long totalBytes) {}

    private record Hashed(Entry entry, long size, String blake3) {}

    private final Storage storage;

    public SnapshotTaker(Storage storage) {
        this.storage = storage;
    }

    public Taken take(SnapshotRequest request, AccessPolicy access, Run run) {
        Filter filter = Filter.of(request.include(), request.exclude());
        if (!storage.locate(request.output()).isLocal()) {
            throw new OctaException(storage.locate(request.output())
                    + ": a snapshot is written to a local file; octa never writes to a remote store");
        }
        Storage.Admitted source = storage.admit(request.folder(), access);
        Storage.Admitted output = storage.admit(request.output(), access);
        Path target = RealPaths.resolve(output.localPath().orElseThrow());
        checkReplaceable(target, request.overwrite());
        Folder folder = source.open(run);
        var header = new SnapshotHeader(
                folder.location().toString(),
                Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
                request.include(),
                request.exclude(),
                null,
                null);
        try (var file = AtomicFile.at(target)) {
            List<Entry> files = list(folder, folder.leaveOut(filter, target), request.jobs());
            if (files.isEmpty() && filter.hasPatterns()) {
                throw new OctaException(folder.location() + ": the filters leave no file to record");
            }
            long bytes = write(new SnapshotWriter(file.open(), header), folder, files, request.jobs(), run);
            run.checkCancelled();
            // Hashing may have taken hours, in which something else may have taken the name.
            checkReplaceable(target, request.overwrite());
            file.commit();
            return new Taken(output.location().toString(), files.size(), bytes);
        } catch (IOException e) {
            throw unwritable(target, e);
        } catch (UncheckedIOException e) {
            throw unwritable(target, e.getCause());
        }
    }

    private static void checkReplaceable(Path target, boolean overwrite) {
        if (!Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        if (!isSnapshot(target)) {
            throw new OctaException(
                    target + ": exists and is not a snapshot, so octa will not replace it; choose another name");
        }
        if (!overwrite) {
            throw new OctaException(
                    target + ": a snapshot is already there; --overwrite (over MCP, overwrite: true) replaces it");
        }
    }

    /** Only a plain file is opened. */
    private static boolean isSnapshot(Path file) {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return SnapshotFormat.startsLikeSnapshot(in.readNBytes(SnapshotFormat.START));
        } catch (IOException e) {
            throw new OctaException(file + ": " + LocalFailures.of(e).reason(), e);
        }
    }

    private static List<Entry> list(Folder folder, Filter filter, int jobs) {
        Listing listing = folder.list(
                new ListOptions(filter, ListOptions.UNLIMITED, ListOptions.UNLIMITED, Set.of(), List.of(), jobs));
        Optional<Listing.Gap> gap = Stream.concat(
                        listing.gaps().stream(),
                        listing.danglingLinks().stream().map(Listing.Gap::of))
                .findFirst();
        if (gap.isPresent()) {
            throw incomplete(folder, gap.get().path(), gap.get().cause());
        }
        return listing.files();
    }

    /** Returns the files' total size. */
    private static long write(SnapshotWriter writer, Folder folder, List<Entry> files, int jobs, Run run)
            throws IOException {
        run.progress()
                .expect(
                        files.size(),
                        files.stream()
                                .mapToLong(file -> Math.max(0, file.size()))
                                .sum());
        ReadQueue.Receiver<Hashed> lines = hashed -> {
            try {
                writer.add(hashed.entry(), hashed.size(), hashed.blake3());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
        try (var queue = new ReadQueue<>(folder.isRemote(), jobs, ChunkSizes.DEFAULT, run, lines)) {
            for (Entry file : files) {
                long size = Math.max(0, file.size());
                queue.add(new ReadQueue.Load(1, size, size), reader -> switch (reader.hash(new Source(folder, file))) {
                    case Reading.Done done -> new Hashed(file, done.size(), requireNonNull(done.hash()));
                    case Reading.Failed failed -> throw incomplete(folder, file.path(), failed.cause());
                });
            }
            long bytes = queue.finish();
            writer.finish();
            return bytes;
        }
    }

    private static OctaException incomplete(Folder folder, EntryPath path, StorageException cause) {
        return new OctaException(
                folder.nameOf(path) + ": " + cause.reason() + "; no snapshot was written; fix that or exclude the path",
                cause);
    }

    private static OctaException unwritable(Path target, @Nullable IOException cause) {
        return new OctaException(
                target + ": cannot be written: " + LocalFailures.of(cause).reason(), cause);
    }
}
