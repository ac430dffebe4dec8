package octa.content;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import octa.storage.model.Checksum;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;

/** Reads files for one job of a {@link ReadQueue}. Each method returns when its reading is done. */
public final class ContentReader {
    /** Runs a job's tasks: on the job's own thread for small files, and spread over the workers for a large one. */
    interface Runner {
        <T> List<T> all(int streams, List<Function<Scratch, T>> tasks);
    }

    private static final List<Checksum.Algorithm> BLAKE3 = List.of(Checksum.Algorithm.BLAKE3);

    private final ChunkSizes chunkSizes;
    private final Runner runner;
    private final Meter meter;

    ContentReader(ChunkSizes chunkSizes, Runner runner, Meter meter) {
        this.chunkSizes = chunkSizes;
        this.runner = runner;
        this.meter = meter;
    }

    /** Compares copies of one known size. With {@code hash} each gets its BLAKE3; without, reading stops once all differ. */
    public List<Reading> compare(List<Source> copies, boolean hash) {
        long size = copies.getFirst().entry().size();
        long span = spanFor(size, copies);
        var lockstep = new Lockstep(copies, hash, chunkSizes.segment(), meter);
        List<Function<Scratch, Lockstep.Span>> tasks = new ArrayList<>(1);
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

    /** The BLAKE3 hash of one file, whose size may be unknown. */
    public Reading hash(Source source) {
        return hash(source, BLAKE3);
    }

    /** Hashes one file with each algorithm, in one reading. */
    public Reading hash(Source source, Collection<Checksum.Algorithm> algorithms) {
        if (source.entry().hasSize() && algorithms.size() == 1 && algorithms.containsAll(BLAKE3)) {
            // Only BLAKE3 can be computed in spans, on many cores.
            return compare(List.of(source), true).getFirst();
        }
        return checksums(
                source,
                algorithms.stream()
                        .map(algorithm -> new Checksum(algorithm, ""))
                        .toList());
    }

    /** Computes checksums with the same algorithms and parts as {@code models}, in one reading. */
    public Reading checksums(Source source, List<Checksum> models) {
        return alone(scratch -> {
            List<RunningChecksum> running = models.stream()
                    .map(model -> model.parts() == 0
                            ? RunningChecksum.of(model.algorithm(), scratch.hasher)
                            : new PartChecksum(
                                    model.algorithm(), model.parts() == 1 ? Long.MAX_VALUE : model.partSize()))
                    .toList();
            try {
                long size = stream(source, scratch, running);
                List<Checksum> values = new ArrayList<>();
                for (Checksum model : models) {
                    String hex = running.get(values.size()).finish();
                    values.add(new Checksum(model.algorithm(), hex, model.parts(), model.partSize()));
                }
                return new Reading.Done(0, size, values);
            } catch (IOException e) {
                meter.checkCancelled();
                return new Reading.Failed(StorageException.of(e));
            }
        });
    }

    /** Reads a file's first byte, to show that it may be read. That byte is not counted. */
    public Reading probe(Source source) {
        long length = Math.min(1, source.entry().size());
        return alone(_ -> {
            try (InputStream in = source.folder().read(source.entry(), 0, length)) {
                return new Reading.Done(0, in.readAllBytes().length, List.of());
            } catch (IOException e) {
                meter.checkCancelled();
                return new Reading.Failed(StorageException.of(e));
            }
        });
    }

    /** Makes a request about a file on a worker, so that it counts towards the limit on open connections. */
    public <T> T ask(Supplier<T> request) {
        return alone(_ -> request.get());
    }

    private <T> T alone(Function<Scratch, T> task) {
        return runner.all(1, List.of(task)).getFirst();
    }

    /** Returns the file's size. */
    private long stream(Source source, Scratch scratch, List<RunningChecksum> running) throws IOException {
        Entry entry = source.entry();
        int segment = entry.hasSize() ? Math.clamp(entry.size(), 1, chunkSizes.segment()) : chunkSizes.segment();
        byte[] buffer = scratch.buffers(1, segment)[0];
        long size = 0;
        try (InputStream in = source.folder().read(entry, 0, entry.hasSize() ? entry.size() : Content.TO_END)) {
            for (int count = segment; count == segment; size += count) {
                count = in.readNBytes(buffer, 0, segment);
                meter.read(source, count);
                for (RunningChecksum checksum : running) {
                    checksum.add(buffer, 0, count);
                }
            }
        }
        if (entry.hasSize() && size != entry.size()) {
            throw StorageException.changed();
        }
        source.folder().verifyUnchanged(entry);
        return size;
    }
}
