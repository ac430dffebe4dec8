package octa.compare.judge;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import octa.compare.model.CompareRequest;
import octa.compare.model.CompareRequest.Option;
import octa.compare.model.Copy;
import octa.compare.model.Row;
import octa.compare.model.Status;
import octa.compare.pair.Pair;
import octa.compare.side.Side;
import octa.content.ContentReader;
import octa.run.Run;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/** Turns a pair into a row. It reads no more than the status needs, and hashes no more than will be shown. */
public final class Judge {
    private final List<Side> sides;
    private final boolean mayDownload;
    private final @Nullable StoredChecksums checksums;
    private final ByteComparison bytes;
    private final DigestComparison digests;

    /** {@code showsHash} may turn false for a status as the rows fill up, and never turns true again. */
    public Judge(List<Side> sides, CompareRequest request, Predicate<Status> showsHash, Run run) {
        this.sides = sides;
        this.mayDownload = !request.has(Option.NO_DOWNLOAD);
        this.checksums = request.usesChecksums() ? new StoredChecksums(sides, run) : null;
        this.bytes = new ByteComparison(sides, showsHash);
        this.digests = new DigestComparison(sides);
    }

    /** The row, if the listings' own checksums settle it with no request. Otherwise null. */
    public @Nullable Row fromListings(Pair pair) {
        return checksums == null ? null : checksums.fromListings(pair);
    }

    public Row judge(Pair listed, ContentReader reader) {
        Row settled = checksums == null ? null : checksums.settle(listed, reader);
        if (settled != null) {
            return settled;
        }
        if (!mayDownload && Row.statusOf(listed.copies()) == Status.DIFFERENT) {
            return listed.row(listed.copies());
        }
        Pair pair = mayDownload ? listed : withoutDownloads(listed);
        for (int side = 0; side < sides.size(); side++) {
            Entry file = pair.contested(side);
            if (file != null && (!file.hasSize() || file.content() instanceof Content.Digest)) {
                return digests.judge(pair, reader);
            }
        }
        return bytes.judge(pair, reader);
    }

    private Pair withoutDownloads(Pair pair) {
        List<Copy> copies = new ArrayList<>(pair.copies());
        for (int side = 0; side < sides.size(); side++) {
            Entry file = pair.contested(side);
            if (file != null && sides.get(side).needsDownload(file)) {
                copies.set(
                        side,
                        new Copy.Unreadable(
                                file,
                                new StorageException(
                                        StorageException.Code.NOT_VERIFIED,
                                        "no stored checksum shows that it matches, and it was not downloaded")));
            }
        }
        return new Pair(pair.path(), copies, pair.missingFolder());
    }
}
