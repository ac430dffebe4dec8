package octa.compare.judge;

import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import octa.compare.model.Comparison;
import octa.compare.model.Copy;
import octa.compare.model.FirstItems;
import octa.compare.pair.Pair;
import octa.compare.side.Resources;
import octa.compare.side.Side;
import octa.content.ContentReader;
import octa.content.ReadQueue;
import octa.content.Reading;
import octa.content.RunningChecksum;
import octa.run.Progress;
import octa.run.Run;
import octa.storage.io.Spool;
import octa.storage.listing.Codecs;
import octa.storage.listing.EntryCodec;
import octa.storage.model.Checksum;
import octa.storage.model.Checksum.Algorithm;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;

/** Pairs files that only the first of two folders has with files of equal content that only the second has. */
public final class MoveFinder {
    /** What reading one file showed. */
    public record Examined(int side, Entry file, Reading reading) {}

    private record Hashed(String hash, EntryPath path, long size) {}

    private static final List<String> HASHES_OF_NOTHING = Stream.of(Algorithm.values())
            .map(algorithm -> RunningChecksum.of(algorithm).finish())
            .toList();

    private final List<Side> sides;
    private final boolean mayDownload;
    private final Run run;
    private final List<Spool<Entry>> onlyIn;
    private final List<Spool<Hashed>> hashed;

    public MoveFinder(List<Side> sides, boolean mayDownload, Resources resources, Run run) {
        this.sides = sides;
        this.mayDownload = mayDownload;
        this.run = run;
        Comparator<Entry> bySize = Comparator.comparingLong(Entry::size).thenComparing(Entry::path);
        Comparator<Hashed> byHash = Comparator.comparing(Hashed::hash).thenComparing(Hashed::path);
        onlyIn = sides.stream()
                .map(_ -> resources.add(new Spool<>(bySize, new EntryCodec())))
                .toList();
        hashed = sides.stream()
                .map(_ -> resources.add(new Spool<>(byHash, new HashedCodec())))
                .toList();
    }

    public void consider(Pair pair) {
        for (int side = 0; side < 2; side++) {
            Entry file = pair.file(side);
            if (file != null
                    && pair.copies().get(1 - side) instanceof Copy.Absent
                    && (file.size() > 0 || (!file.hasSize() && file.content() instanceof Content.Digest))) {
                onlyIn.get(side).add(file);
            }
        }
    }

    /** Hashes the files that may share a size with one on the other side. The queue must deliver to {@link #accept}. */
    public void hashCandidates(ReadQueue<Examined> queue) {
        Progress.Sample before = run.progress().sample();
        long[] totals = {before.filesTotal(), before.bytesTotal()};
        for (int side = 0; side < 2; side++) {
            forEachCandidate(side, file -> {
                totals[0]++;
                totals[1] += load(file).total();
            });
        }
        run.progress().expect(totals[0], totals[1]);
        for (int side : new int[] {0, 1}) {
            Set<Algorithm> theirs = sides.get(1 - side).digests().algorithms();
            Set<Algorithm> algorithms = theirs.isEmpty() ? Set.of(Algorithm.BLAKE3) : theirs;
            forEachCandidate(
                    side,
                    file -> queue.add(
                            load(file), reader -> new Examined(side, file, hash(side, file, algorithms, reader))));
        }
        queue.finish();
    }

    private static ReadQueue.Load load(Entry file) {
        return file.content() instanceof Content.Bytes
                ? new ReadQueue.Load(1, file.size(), file.size())
                : new ReadQueue.Load(0, 0, 0);
    }

    private void forEachCandidate(int side, Consumer<Entry> action) {
        PeekingIterator<Long> sizes = Iterators.peekingIterator(
                Iterators.transform(onlyIn.get(1 - side).iterator(), Entry::size));
        boolean anySize = sizes.hasNext() && sizes.peek() == Entry.UNKNOWN_SIZE;
        for (Entry file : onlyIn.get(side)) {
            run.checkCancelled();
            while (sizes.hasNext() && sizes.peek() < file.size()) {
                sizes.next();
            }
            if (anySize || (sizes.hasNext() && (!file.hasSize() || sizes.peek() == file.size()))) {
                action.accept(file);
            }
        }
    }

    private Reading hash(int side, Entry file, Set<Algorithm> algorithms, ContentReader reader) {
        if (file.content() instanceof Content.Digest digest) {
            return new Reading.Done(0, file.size(), digest.values());
        }
        return mayDownload || !sides.get(side).needsDownload(file)
                ? reader.hash(sides.get(side).source(file), algorithms)
                : new Reading.Failed(
                        new StorageException(StorageException.Code.NOT_VERIFIED, "downloads are turned off"));
    }

    public void accept(Examined examined) {
        EntryPath path = examined.file().path();
        switch (examined.reading()) {
            case Reading.Failed failed ->
                run.warn(
                        "move-not-checked",
                        sides.get(examined.side()).folder().nameOf(path) + " may have moved, but could not be read: "
                                + failed.cause().reason());
            case Reading.Done done ->
                done.checksums().stream()
                        .map(Checksum::hex)
                        .distinct()
                        .filter(hash -> !HASHES_OF_NOTHING.contains(hash))
                        .forEach(hash -> hashed.get(examined.side()).add(new Hashed(hash, path, done.size())));
        }
    }

    /** Files of one content are paired in path order. */
    public List<Comparison.Move> moves() {
        var moves = new FirstItems<>(Comparison.LIST_LIMIT, Comparator.comparing(Comparison.Move::from));
        PeekingIterator<Hashed> targets =
                Iterators.peekingIterator(hashed.getLast().iterator());
        for (Hashed from : hashed.getFirst()) {
            while (targets.hasNext() && targets.peek().hash().compareTo(from.hash()) < 0) {
                targets.next();
            }
            if (targets.hasNext() && targets.peek().hash().equals(from.hash())) {
                Hashed to = targets.next();
                moves.add(new Comparison.Move(from.path(), to.path(), Math.max(from.size(), to.size())));
            }
        }
        if (moves.count() > Comparison.LIST_LIMIT) {
            run.warn("move-limit", "listing the first " + Comparison.LIST_LIMIT + " of " + moves.count() + " moves");
        }
        return moves.list();
    }

    private static final class HashedCodec implements Spool.Codec<Hashed> {
        @Override
        public void write(DataOutput out, Hashed file) throws IOException {
            out.writeUTF(file.hash());
            Codecs.PATH.write(out, file.path());
            out.writeLong(file.size());
        }

        @Override
        public Hashed read(DataInput in) throws IOException {
            return new Hashed(in.readUTF(), Codecs.PATH.read(in), in.readLong());
        }
    }
}
