package octa.compare.side;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import octa.storage.model.Checksum;
import octa.storage.model.Checksum.Algorithm;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import org.jspecify.annotations.Nullable;

/** What kind of digests a side is known by. A folder has none. */
public final class SideDigests {
    private final Set<Algorithm> named = EnumSet.noneOf(Algorithm.class);
    private @Nullable Algorithm first;
    private boolean anyUnnamed;
    private boolean anyWithoutSize;

    /** The algorithm of the digests that could be SHA-256 or BLAKE3, once one of them has matched. */
    private volatile @Nullable Algorithm decided;

    /** Called for each entry while the side is listed. */
    void note(Entry entry) {
        if (entry.content() instanceof Content.Digest digest) {
            anyWithoutSize |= !entry.hasSize();
            anyUnnamed |= digest.isUndecided();
            for (Checksum value : digest.isUndecided() ? List.<Checksum>of() : digest.values()) {
                named.add(value.algorithm());
                first = first == null ? value.algorithm() : first;
            }
        }
    }

    public boolean isUndecided() {
        return anyUnnamed && decided == null;
    }

    /** Only the first call counts. */
    public synchronized void decide(Algorithm algorithm) {
        decided = decided == null ? algorithm : decided;
    }

    /** A digest's values, without the algorithm that has been ruled out. */
    public List<Checksum> valuesOf(Content.Digest digest) {
        Algorithm algorithm = decided;
        return algorithm == null || !digest.isUndecided()
                ? digest.values()
                : List.of(new Checksum(algorithm, digest.values().getFirst().hex()));
    }

    /** Every algorithm that another side's files may have to be hashed with. */
    public Set<Algorithm> algorithms() {
        Set<Algorithm> all = EnumSet.noneOf(Algorithm.class);
        all.addAll(named);
        Algorithm algorithm = decided;
        if (anyUnnamed) {
            all.addAll(algorithm == null ? List.of(Algorithm.SHA256, Algorithm.BLAKE3) : List.of(algorithm));
        }
        return all;
    }

    /** The algorithm of the hashes in rows that this side takes part in. */
    public Algorithm shown() {
        Algorithm algorithm = decided;
        return algorithm != null ? algorithm : first != null ? first : Algorithm.SHA256;
    }

    /** For reports; null for a side without digests. */
    public @Nullable String title() {
        return isUndecided() ? "SHA-256 or BLAKE3" : algorithms().isEmpty() ? null : shown().title();
    }

    public boolean anyWithoutSize() {
        return anyWithoutSize;
    }
}
