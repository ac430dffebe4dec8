package octa.content;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import octa.hash.Blake3;
import octa.hash.Subtrees;
import octa.storage.model.Checksum;
import octa.storage.model.Content;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/**
 * Reads copies of one size together and compares their bytes. Copies that agree so far share one hash. Different threads
 * may read different spans at the same time.
 */
final class Lockstep {
    /** For each copy: the first copy that has the same bytes in the span, and their subtree if they were hashed. */
    static final class Span {
        final int[] groups;
        final @Nullable Subtrees[] trees;

        /** For each copy: whether its stream showed, after its last byte, that the file is as listed. */
        final boolean[] unchanged;

        Span(int copies) {
            groups = new int[copies];
            trees = new Subtrees[copies];
            unchanged = new boolean[copies];
        }
    }

    private static final int NO_GROUP = -1;

    private final List<Source> copies;
    private final long size;
    private final boolean hash;
    private final int segment;
    private final Meter meter;
    private final AtomicReferenceArray<@Nullable StorageException> failures;

    /** True once the readable copies all differ and no hash is wanted, so that reading can stop. */
    private volatile boolean settled;

    Lockstep(List<Source> copies, boolean hash, int segment, Meter meter) {
        this.copies = copies;
        this.size = copies.getFirst().entry().size();
        this.hash = hash;
        this.segment = segment;
        this.meter = meter;
        this.failures = new AtomicReferenceArray<>(copies.size());
    }

    Span read(long offset, long length, Scratch scratch) {
        var span = new Span(copies.size());
        @Nullable InputStream[] streams = new InputStream[copies.size()];
        byte[][] buffers = scratch.buffers(copies.size(), (int) Math.min(segment, length));
        try {
            for (int i = 0; i < streams.length && !settled; i++) {
                streams[i] = open(i, offset, length);
            }
            long at = offset;
            // An empty file is one empty segment.
            for (boolean more = !settled; more; more = at < offset + length && !settled) {
                int count = (int) Math.min(segment, offset + length - at);
                for (int i = 0; i < streams.length; i++) {
                    fill(i, streams[i], buffers[i], count);
                }
                regroup(span, buffers, count, at, scratch.hasher);
                at += count;
            }
            for (int i = 0; i < streams.length && length == size; i++) {
                span.unchanged[i] = streams[i] instanceof Content.Watched watched && watched.isAsListed();
            }
        } finally {
            for (InputStream stream : streams) {
                close(stream);
            }
        }
        return span;
    }

    private @Nullable InputStream open(int copy, long offset, long length) {
        try {
            Source source = copies.get(copy);
            return hasFailed(copy) ? null : source.folder().read(source.entry(), offset, length);
        } catch (StorageException e) {
            fail(copy, e);
            return null;
        }
    }

    private void fill(int copy, @Nullable InputStream stream, byte[] buffer, int count) {
        if (stream == null || hasFailed(copy)) {
            return;
        }
        try {
            if (stream.readNBytes(buffer, 0, count) < count) {
                throw StorageException.changed();
            }
            meter.read(copies.get(copy), count);
        } catch (IOException e) {
            fail(copy, StorageException.of(e));
        }
    }

    /** Splits the groups by this segment's bytes, and hashes it for each group. */
    private void regroup(Span span, byte[][] buffers, int count, long position, Blake3 hasher) {
        int[] before = span.groups.clone();
        boolean anyAlike = false;
        boolean anyReadable = false;
        for (int i = 0; i < before.length; i++) {
            // Another span can fail a copy at any moment. It is asked once, so that a copy that leads a group keeps it.
            if (hasFailed(i)) {
                span.groups[i] = NO_GROUP;
                continue;
            }
            span.groups[i] = i;
            anyReadable = true;
            for (int j = 0; j < i && span.groups[i] == i; j++) {
                boolean leads = span.groups[j] == j && before[j] == before[i];
                if (leads && Arrays.equals(buffers[i], 0, count, buffers[j], 0, count)) {
                    span.groups[i] = j;
                    span.trees[i] = span.trees[j];
                    anyAlike = true;
                }
            }
            if (hash && span.groups[i] == i) {
                span.trees[i] = Subtrees.append(span.trees[i], hasher.segment(buffers[i], count, position));
            }
        }
        if (!anyReadable || (!hash && !anyAlike)) {
            settled = true;
        }
    }

    /** Checks that the files are still as listed, and puts the spans together. */
    List<Reading> finish(List<Span> spans) {
        List<Reading> readings = new ArrayList<>(copies.size());
        for (int i = 0; i < copies.size(); i++) {
            if (!spans.getFirst().unchanged[i]) {
                verifyUnchanged(i);
            }
            StorageException failure = failures.get(i);
            readings.add(failure != null ? new Reading.Failed(failure) : done(i, spans, readings));
        }
        return readings;
    }

    private Reading done(int copy, List<Span> spans, List<Reading> earlier) {
        for (int other = 0; other < copy; other++) {
            if (earlier.get(other) instanceof Reading.Done twin && agree(copy, other, spans)) {
                return twin;
            }
        }
        if (!hash) {
            return new Reading.Done(copy, size, List.of());
        }
        Subtrees whole = null;
        for (Span span : spans) {
            whole = Subtrees.append(whole, requireNonNull(span.trees[copy]).join());
        }
        String hex = requireNonNull(whole).join().rootHash();
        return new Reading.Done(copy, size, List.of(new Checksum(Checksum.Algorithm.BLAKE3, hex)));
    }

    private static boolean agree(int copy, int other, List<Span> spans) {
        for (Span span : spans) {
            if (span.groups[copy] != span.groups[other]) {
                return false;
            }
        }
        return true;
    }

    private void verifyUnchanged(int copy) {
        try {
            if (!hasFailed(copy)) {
                copies.get(copy).folder().verifyUnchanged(copies.get(copy).entry());
            }
        } catch (StorageException e) {
            fail(copy, e);
        }
    }

    private boolean hasFailed(int copy) {
        return failures.get(copy) != null;
    }

    private void fail(int copy, StorageException cause) {
        meter.checkCancelled();
        failures.compareAndSet(copy, null, cause);
    }

    private static void close(@Nullable InputStream stream) {
        try {
            if (stream != null) {
                stream.close();
            }
        } catch (IOException e) {
            // Every byte that counts has been read.
        }
    }
}
