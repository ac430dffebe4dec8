package octa.compare.judge;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import octa.compare.model.Copy;
import octa.compare.model.Row;
import octa.compare.pair.Pair;
import octa.compare.side.Side;
import octa.content.ContentReader;
import octa.content.Reading;
import octa.storage.model.Checksum;
import octa.storage.model.Checksum.Algorithm;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/** Compares copies by their digests. This is needed when a copy is known only by a digest, or has no listed size. */
public record DigestComparison(List<Side> sides) {
    private record Known(int side, Entry entry, long size, List<Checksum> values) {
        boolean isUndecided() {
            return new Content.Digest(values).isUndecided();
        }

        boolean has(Algorithm algorithm) {
            return values.stream().anyMatch(value -> value.algorithm() == algorithm);
        }

        boolean mayHaveSizeOf(Known other) {
            return size == other.size || size == Entry.UNKNOWN_SIZE || other.size == Entry.UNKNOWN_SIZE;
        }
    }

    private enum Outcome {
        EQUAL,
        UNEQUAL,
        UNKNOWN
    }

    /** Lets a match between recorded digests decide a list's algorithm. It reads nothing. */
    public void decideAlgorithms(Pair pair) {
        List<Known> recorded = recorded(pair);
        for (int i = 1; i < recorded.size(); i++) {
            for (int j = 0; j < i; j++) {
                compare(recorded.get(i), recorded.get(j));
            }
        }
    }

    Row judge(Pair pair, ContentReader reader) {
        List<Copy> copies = new ArrayList<>(pair.copies());
        List<Known> recorded = recorded(pair);
        // Copies that were read come first: they have every algorithm, so they link digests of different ones.
        List<Known> known = read(pair, recorded, copies, reader);
        known.addAll(recorded);
        int[] groups = new int[known.size()];
        for (int i = 0; i < known.size(); i++) {
            groups[i] = groupOf(i, known, groups);
        }
        Algorithm shown = shown(recorded);
        for (int i = 0; i < known.size(); i++) {
            Known copy = known.get(i);
            copies.set(
                    copy.side(),
                    groups[i] < 0
                            ? new Copy.Unreadable(copy.entry(), incomparable(copy))
                            : new Copy.Checked(copy.entry(), copy.size(), groups[i], hash(copy, shown, known)));
        }
        return pair.row(copies);
    }

    private List<Known> recorded(Pair pair) {
        List<Known> recorded = new ArrayList<>(sides.size());
        for (int side = 0; side < sides.size(); side++) {
            Entry file = pair.contested(side);
            if (file != null && file.content() instanceof Content.Digest digest) {
                recorded.add(new Known(
                        side, file, file.size(), sides.get(side).digests().valuesOf(digest)));
            }
        }
        return recorded;
    }

    /** Hashes the copies that have bytes. Those that fail are marked in {@code copies}. */
    private List<Known> read(Pair pair, List<Known> recorded, List<Copy> copies, ContentReader reader) {
        List<Known> known = new ArrayList<>(sides.size());
        List<Known> unread = new ArrayList<>(0);
        for (int side = 0; side < sides.size(); side++) {
            Entry file = pair.contested(side);
            if (file != null && file.content() instanceof Content.Bytes) {
                unread.add(new Known(side, file, file.size(), List.of()));
            }
        }
        List<Reading> readings = unread.isEmpty() ? List.of() : hash(unread, recorded, reader);
        for (int i = 0; i < readings.size(); i++) {
            Known copy = unread.get(i);
            switch (readings.get(i)) {
                case Reading.Done done ->
                    known.add(new Known(copy.side(), copy.entry(), done.size(), done.checksums()));
                case Reading.Failed failed ->
                    copies.set(copy.side(), new Copy.Unreadable(copy.entry(), failed.cause()));
            }
        }
        return known;
    }

    private List<Reading> hash(List<Known> unread, List<Known> recorded, ContentReader reader) {
        Set<Algorithm> algorithms = EnumSet.noneOf(Algorithm.class);
        recorded.forEach(copy -> copy.values().forEach(value -> algorithms.add(value.algorithm())));
        // Different files can share an MD5 or a SHA-1, so those never decide between two copies that can be read.
        if (algorithms.isEmpty() || (unread.size() > 1 && algorithms.stream().allMatch(it -> it.length() < 32))) {
            algorithms.add(Algorithm.BLAKE3);
        }
        var sources = unread.stream()
                .map(copy -> sides.get(copy.side()).source(copy.entry()))
                .toList();
        long size = unread.getFirst().size();
        boolean oneSize = size != Entry.UNKNOWN_SIZE && unread.stream().allMatch(copy -> copy.size() == size);
        return oneSize && algorithms.equals(Set.of(Algorithm.BLAKE3))
                ? reader.compare(sources, true)
                : sources.stream()
                        .map(source -> reader.hash(source, algorithms))
                        .toList();
    }

    /**
     * The first group in which some copy is equal and none differs; a new one if there is none; or -1 if nothing can be said.
     * A copy can equal one member by a weak digest and differ from another by a strong one.
     */
    private int groupOf(int index, List<Known> known, int[] groups) {
        var equal = new BitSet(index);
        var unequal = new BitSet(index);
        for (int earlier = 0; earlier < index; earlier++) {
            switch (groups[earlier] < 0 ? Outcome.UNKNOWN : compare(known.get(earlier), known.get(index))) {
                case EQUAL -> equal.set(groups[earlier]);
                case UNEQUAL -> unequal.set(groups[earlier]);
                case UNKNOWN -> {}
            }
        }
        equal.andNot(unequal);
        return !equal.isEmpty() ? equal.nextSetBit(0) : index == 0 || !unequal.isEmpty() ? index : -1;
    }

    private Outcome compare(Known a, Known b) {
        if (!a.mayHaveSizeOf(b)) {
            return Outcome.UNEQUAL;
        }
        if (a.isUndecided() || b.isUndecided()) {
            return compareUndecided(a.isUndecided() ? a : b, a.isUndecided() ? b : a);
        }
        Checksum strongest = null;
        boolean equal = false;
        for (Checksum mine : a.values()) {
            for (Checksum theirs : b.values()) {
                if (mine.algorithm() == theirs.algorithm()
                        && (strongest == null || mine.algorithm().compareTo(strongest.algorithm()) < 0)) {
                    strongest = mine;
                    equal = mine.equals(theirs);
                }
            }
        }
        return strongest == null ? Outcome.UNKNOWN : equal ? Outcome.EQUAL : Outcome.UNEQUAL;
    }

    private Outcome compareUndecided(Known undecided, Known other) {
        for (Checksum value : undecided.values()) {
            if (other.values().contains(value)) {
                if (!other.isUndecided()) {
                    sides.get(undecided.side()).digests().decide(value.algorithm());
                }
                return Outcome.EQUAL;
            }
        }
        boolean triedBoth = undecided.values().stream().allMatch(value -> other.has(value.algorithm()));
        return triedBoth ? Outcome.UNEQUAL : Outcome.UNKNOWN;
    }

    /** The algorithm of the row's hashes: that of its first recorded digest, so that they can be read side by side. */
    private Algorithm shown(List<Known> recorded) {
        return recorded.isEmpty()
                ? Algorithm.BLAKE3
                : sides.get(recorded.getFirst().side()).digests().shown();
    }

    /** A copy has no hash if reading showed that every other copy has another size. */
    private static @Nullable String hash(Known copy, Algorithm shown, List<Known> known) {
        int alike = 0;
        for (Known other : known) {
            alike += other.mayHaveSizeOf(copy) ? 1 : 0;
        }
        if (alike == 1 && known.size() > 1) {
            return null;
        }
        for (Checksum value : copy.values()) {
            if (value.algorithm() == shown) {
                return value.hex();
            }
        }
        return copy.values().getFirst().hex();
    }

    private static StorageException incomparable(Known copy) {
        String algorithm = copy.isUndecided()
                ? "SHA-256 or BLAKE3"
                : copy.values().getFirst().algorithm().title();
        return new StorageException(
                StorageException.Code.NOT_VERIFIED,
                "only its " + algorithm + " is known, which cannot be compared with the other copies' digests");
    }
}
