package octa.compare.judge;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import octa.compare.model.Copy;
import octa.compare.model.Row;
import octa.compare.model.Status;
import octa.compare.pair.Pair;
import octa.compare.side.Side;
import octa.content.ContentReader;
import octa.content.Source;
import octa.run.Run;
import octa.storage.Folder;
import octa.storage.model.Checksum;
import octa.storage.model.Content;
import octa.storage.model.StorageException;

/** Lets the checksums that stores keep stand in for a download. They can only show that copies agree. */
public final class StoredChecksums {
    private final List<Side> sides;

    public StoredChecksums(List<Side> sides, Run run) {
        this.sides = sides;
        for (Side side : sides) {
            side.folder()
                    .checksumCaveat()
                    .ifPresent(caveat -> run.warn("checksum-unverified", side.label() + ": " + caveat));
        }
    }

    boolean allAgree(Pair pair, ContentReader reader) {
        Status hoped = Row.statusOf(pair.copies());
        List<Source> remote = new ArrayList<>();
        List<Source> local = new ArrayList<>();
        for (int i = 0; i < sides.size(); i++) {
            if (pair.copies().get(i) instanceof Copy.Unread copy) {
                if (!pair.isContested(i)
                        || !copy.entry().hasSize()
                        || copy.entry().content() instanceof Content.Digest) {
                    return false;
                }
                Folder folder = sides.get(i).folder();
                (folder.isRemote() ? remote : local).add(new Source(folder, copy.entry()));
            }
        }
        if (remote.isEmpty() || hoped == Status.DIFFERENT || hoped == Status.ERROR) {
            return false;
        }
        Optional<Checksum> agreed = agreed(remote);
        return agreed.isPresent()
                && local.stream()
                        .allMatch(copy ->
                                reader.checksum(copy, agreed.get().algorithm()).equals(agreed));
    }

    /** Asks the stores for more only when their listings share no kind of checksum. */
    private static Optional<Checksum> agreed(List<Source> copies) {
        List<List<Checksum>> records =
                copies.stream().map(copy -> copy.entry().checksums()).toList();
        if (strongestShared(records).isEmpty()) {
            records = copies.stream().map(StoredChecksums::onRecord).toList();
        }
        List<List<Checksum>> all = records;
        return strongestShared(all).filter(checksum -> all.stream().allMatch(record -> record.contains(checksum)));
    }

    /** The first copy's checksum of the strongest kind that every copy has. */
    private static Optional<Checksum> strongestShared(List<List<Checksum>> records) {
        return records.getFirst().stream()
                .filter(checksum -> records.stream()
                        .allMatch(
                                record -> record.stream().anyMatch(other -> other.algorithm() == checksum.algorithm())))
                .min(Comparator.comparing(Checksum::algorithm));
    }

    private static List<Checksum> onRecord(Source copy) {
        try {
            return copy.folder().checksums(copy.entry());
        } catch (StorageException e) {
            // The copy is then read, which reports the failure if it lasts.
            return List.of();
        }
    }
}
