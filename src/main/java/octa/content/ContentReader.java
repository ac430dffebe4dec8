package octa.content;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import octa.hash.Blake3;
import octa.hash.Subtrees;
import octa.storage.model.Checksum;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/** Reads files for one job of a {@link ReadQueue}. Each method returns when its reading is done. */
public final class ContentReader {
    /** Runs a job's tasks: on the job's own thread for small files, and spread over the workers for a large one. */
    interface Runner {
        <T> List<T> all(int streams, List<Function<Scratch, T>> tasks);
    }

    private final ChunkSizes chunkSizes;
    private final Runner runner;
    private final Meter meter;

    ContentReader(ChunkSizes chunkSizes, Runner runner, Meter meter) {
        this.chunkSizes = chunkSizes;
        this.runner = runner;
        this.meter = meter;
    }

    /** Compares copies of one known size. Without {@code hash}, reading stops once no two are alike. */
    public List<Reading> compare(List<Source> copies, boolean hash) {
        long size = copies.getFirst().entry().size();
        long span = spanFor(size, copies);
        var lockstep = new Lockstep(copies, hash, chunkSizes.segment(), meter);
        List<Function<Scratch, Lockstep.Span>> tasks = new ArrayList<>();
        for (long at = 0; at == 0 || at < size; at += span) {
            long offset = at;
            tasks.add(scratch -> lockstep.read(offset, Math.min(span, size - offset), scratch));
        }
        return lockstep.finish(runner.all(copies.size(), tasks));
    }

    private long spanFor(long size, List<Source> copies) {
        long span = chunkSizes.spanFor(size);
        return size <= span || copies.stream().allMatch(copy -> copy.folder().seeks(copy.entry())) ? span : size;
    }

    /** Hashes one file, whose size may be unknown. */
    public Reading hash(Source source) {
        if (source.entry().hasSize()) {
            return compare(List.of(source), true).getFirst();
        }
        return alone(scratch -> {
            var hash = new RunningHash(scratch.hasher);
            try {
                long size = stream(source, scratch, hash::add);
                return new Reading.Done(0, size, hash.finish());
            } catch (IOException e) {
                return new Reading.Failed(StorageException.of(e));
            }
        });
    }

    /** The checksum that a store would keep for the file. Empty if it cannot be read, which a full reading reports. */
    public Optional<Checksum> checksum(Source source, Checksum.Algorithm algorithm) {
        return alone(scratch -> {
            RunningChecksum checksum = RunningChecksum.of(algorithm);
            try {
                stream(source, scratch, (bytes, count) -> checksum.add(bytes, 0, count));
                return Optional.of(new Checksum(algorithm, checksum.finish()));
            } catch (IOException e) {
                return Optional.empty();
            }
        });
    }

    private <T> T alone(Function<Scratch, T> task) {
        return runner.all(1, List.of(task)).getFirst();
    }

    /** Passes the file on in full segments and a last shorter one, and returns its size. */
    private long stream(Source source, Scratch scratch, ObjIntConsumer<byte[]> consumer) throws IOException {
        Entry entry = source.entry();
        int segment = entry.hasSize() ? Math.clamp(entry.size(), 1, chunkSizes.segment()) : chunkSizes.segment();
        byte[] buffer = scratch.buffers(1, segment)[0];
        long size = 0;
        try (InputStream in = source.folder().read(entry, 0, entry.hasSize() ? entry.size() : Content.TO_END)) {
            for (int count = segment; count == segment; size += count) {
                count = in.readNBytes(buffer, 0, segment);
                meter.read(count);
                consumer.accept(buffer, count);
            }
        }
        source.folder().verifyUnchanged(entry);
        return size;
    }

    private static final class RunningHash {
        private final Blake3 hasher;
        private @Nullable Subtrees tree;
        private long position;

        RunningHash(Blake3 hasher) {
            this.hasher = hasher;
        }

        void add(byte[] segment, int count) {
            if (count > 0 || tree == null) {
                tree = Subtrees.append(tree, hasher.segment(segment, count, position));
                position += count;
            }
        }

        String finish() {
            return requireNonNull(tree).join().rootHash();
        }
    }
}
