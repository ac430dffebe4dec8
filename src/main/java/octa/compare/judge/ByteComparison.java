package octa.compare.judge;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import octa.compare.model.Copy;
import octa.compare.model.Row;
import octa.compare.model.Status;
import octa.compare.pair.Pair;
import octa.compare.side.Side;
import octa.content.ContentReader;
import octa.content.Reading;
import octa.content.Source;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;

/** Compares copies byte for byte. Those of one size are read together. */
record ByteComparison(List<Side> sides, Predicate<Status> showsHash) {
    Row judge(Pair pair, ContentReader reader) {
        // Most copies agree, so they are hashed on the first reading only if that row would show a hash.
        boolean hash = showsHash.test(Row.statusOf(pair.copies()));
        List<Copy> copies = new ArrayList<>(pair.copies());
        for (int first = 0; first < copies.size(); first++) {
            Entry file = pair.contested(first);
            if (file != null && copies.get(first) instanceof Copy.Unread) {
                compareAllOfSize(file.size(), pair, copies, reader, hash);
            }
        }
        Row row = pair.row(copies);
        return hash || !showsHash.test(row.status()) ? row : pair.row(withHashes(copies, reader));
    }

    private void compareAllOfSize(long size, Pair pair, List<Copy> copies, ContentReader reader, boolean hash) {
        int[] peers = new int[copies.size()];
        List<Source> sources = new ArrayList<>(copies.size());
        for (int side = 0; side < copies.size(); side++) {
            Entry file = pair.file(side);
            if (file != null && file.size() == size) {
                peers[sources.size()] = side;
                sources.add(sides.get(side).source(file));
            }
        }
        List<Reading> readings = reader.compare(sources, hash);
        for (int i = 0; i < readings.size(); i++) {
            Entry file = sources.get(i).entry();
            copies.set(
                    peers[i],
                    switch (readings.get(i)) {
                        case Reading.Done done -> new Copy.Checked(file, size, peers[done.group()], done.hash());
                        case Reading.Failed failed -> new Copy.Unreadable(file, failed.cause());
                    });
        }
    }

    /** Reads one copy of each content again for its hash, a local one where there is a choice. */
    private List<Copy> withHashes(List<Copy> compared, ContentReader reader) {
        List<Copy> copies = new ArrayList<>(compared);
        List<Integer> localFirst = new ArrayList<>();
        for (int side = 0; side < copies.size(); side++) {
            localFirst.add(side);
        }
        localFirst.sort(Comparator.comparing(side -> sides.get(side).folder().needsDownload()));
        Set<String> hashes = new HashSet<>();
        for (int side : localFirst) {
            if (copies.get(side) instanceof Copy.Checked copy && copy.hash() == null) {
                switch (reader.hash(sides.get(side).source(copy.entry()))) {
                    case Reading.Done done
                    when hashes.add(done.checksums().getFirst().hex()) ->
                        copies.replaceAll(other -> other instanceof Copy.Checked twin && twin.group() == copy.group()
                                ? new Copy.Checked(twin.entry(), twin.size(), twin.group(), done.hash())
                                : other);
                    // It differed from another copy a moment ago, and now has that copy's hash.
                    case Reading.Done _ ->
                        copies.set(side, new Copy.Unreadable(copy.entry(), StorageException.changed()));
                    case Reading.Failed failed -> copies.set(side, new Copy.Unreadable(copy.entry(), failed.cause()));
                }
            }
        }
        return copies;
    }
}
