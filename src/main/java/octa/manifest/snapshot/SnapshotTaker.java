package octa.manifest.snapshot;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import octa.content.ChunkSizes;
import octa.content.ContentReader;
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
import octa.storage.io.TempFiles;
import octa.storage.listing.ListOptions;
import octa.storage.listing.Listing;
import octa.storage.model.AccessPolicy;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.RealPaths;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/** Hashes every file of a folder into a snapshot, or fails and writes nothing. */
@Singleton
public final class SnapshotTaker {
    public record Taken(String output, long fileCount, long totalBytes) {}

    private record Hashed(Entry entry, Reading.Done content) {}

    private final Storage storage;
    private final Provider<ObjectMapper> mapper;

    public SnapshotTaker(Storage storage, Provider<ObjectMapper> mapper) {
        this.storage = storage;
        this.mapper = mapper;
    }

    /** Writes the snapshot to the local file that the request names. */
    public Taken take(SnapshotRequest request, AccessPolicy access, Run run) {
        Filter filter = Filter.of(request.include(), request.exclude());
        if (!storage.locate(request.output()).isLocal()) {
            throw new OctaException(storage.locate(request.output())
                    + ": a snapshot is written to a local file; octa never writes to a remote store");
        }
        Storage.Admitted source = storage.admit(request.folder(), access);
        Storage.Admitted output = storage.admit(request.output(), access);
        var target = new SnapshotTarget(RealPaths.resolve(output.localPath().orElseThrow()), request.overwrite());
        target.checkReplaceable();
        Folder folder = source.open(run);
        EntryPath ownPath = pathInside(folder, target.path());
        try (var file = AtomicFile.at(target.path());
                Listing listing = list(folder, ownPath == null ? filter : filter.without(ownPath), request)) {
            long bytes = write(file.open(), folder, listing, request, ownPath, run);
            // Hashing may have taken hours, in which something else may have taken the name.
            target.checkReplaceable();
            file.commit();
            return new Taken(output.location().toString(), listing.entries().count(), bytes);
        } catch (IOException e) {
            throw unwritable(target.path().toString(), e);
        }
    }

    /** Writes the snapshot to a stream, once it is whole. The request's {@code output} only names the stream. */
    public Taken take(SnapshotRequest request, AccessPolicy access, Run run, OutputStream out) {
        Filter filter = Filter.of(request.include(), request.exclude());
        Folder folder = storage.open(request.folder(), access, run);
        try (Listing listing = list(folder, filter, request);
                FileChannel draft = TempFiles.open()) {
            long bytes = write(Channels.newOutputStream(draft), folder, listing, request, null, run);
            Channels.newInputStream(draft.position(0)).transferTo(out);
            return new Taken(request.output(), listing.entries().count(), bytes);
        } catch (IOException e) {
            throw unwritable("the snapshot's temporary file", e);
        }
    }

    private static @Nullable EntryPath pathInside(Folder folder, Path file) {
        Path top = folder.location().isLocal()
                ? RealPaths.resolve(folder.location().localPath())
                : null;
        return top != null && file.startsWith(top)
                ? EntryPath.of(top.relativize(file).toString().replace(File.separatorChar, '/'))
                : null;
    }

    private static Listing list(Folder folder, Filter filter, SnapshotRequest request) {
        var options = new ListOptions(
                filter, ListOptions.UNLIMITED, ListOptions.UNLIMITED, Set.of(), List.of(), request.jobs());
        return folder.list(options.withLinks(request.links()));
    }

    /** Returns the files' total size. */
    private long write(
            OutputStream out,
            Folder folder,
            Listing listing,
            SnapshotRequest request,
            @Nullable EntryPath ownPath,
            Run run)
            throws IOException {
        check(folder, listing, request, run);
        long total = listing.entries().stream()
                .mapToLong(file -> Math.max(0, file.size()))
                .sum();
        run.progress().expect(listing.entries().count(), total);
        var writer = new SnapshotWriter(mapper.get(), out);
        writer.start(folder.location().toString(), request, ownPath);
        ReadQueue.Receiver<Hashed> lines = hashed -> {
            try {
                writer.add(hashed.entry(), hashed.content());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
        try (var queue = new ReadQueue<>(folder.hasLatency(), request.jobs(), ChunkSizes.DEFAULT, run, lines)) {
            for (Entry file : listing.entries()) {
                long size = Math.max(0, file.size());
                queue.add(new ReadQueue.Load(1, size, size), reader -> new Hashed(file, hash(folder, file, reader)));
            }
            queue.finish();
            run.checkCancelled();
            writer.finish();
            return queue.bytesRead();
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    private static void check(Folder folder, Listing listing, SnapshotRequest request, Run run) {
        Stream.concat(listing.gaps().stream(), listing.danglingLinks().stream().map(Listing.Gap::of))
                .findFirst()
                .ifPresent(gap -> {
                    throw incomplete(folder, gap.path(), gap.cause());
                });
        if (listing.entries().isEmpty()
                && !(request.include().isEmpty() && request.exclude().isEmpty())) {
            throw new OctaException(folder.location() + ": the filters leave no file to record");
        }
        request.include().stream()
                .filter(listing.unmatchedIncludes()::contains)
                .forEach(pattern ->
                        run.warn("include-unmatched", "the include pattern '" + pattern + "' matches no file"));
    }

    private static Reading.Done hash(Folder folder, Entry file, ContentReader reader) {
        if (file.content() instanceof Content.Link) {
            return new Reading.Done(0, 0, List.of());
        }
        return switch (reader.hash(new Source(folder, file))) {
            case Reading.Done done -> done;
            case Reading.Failed failed -> throw incomplete(folder, file.path(), failed.cause());
        };
    }

    private static OctaException incomplete(Folder folder, EntryPath path, StorageException cause) {
        return new OctaException(
                folder.nameOf(path) + ": " + cause.reason() + "; no snapshot was written; fix that or exclude the path",
                cause);
    }

    private static OctaException unwritable(String name, IOException cause) {
        return new OctaException(
                name + ": cannot be written: " + LocalFailures.of(cause).reason(), cause);
    }
}
