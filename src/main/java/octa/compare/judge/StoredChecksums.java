package octa.compare.judge;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import octa.compare.model.Copy;
import octa.compare.model.Row;
import octa.compare.model.Status;
import octa.compare.pair.Pair;
import octa.compare.side.Side;
import octa.content.ContentReader;
import octa.content.Reading;
import octa.content.Source;
import octa.run.Run;
import octa.storage.model.Checksum;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/** Uses the checksums that stores keep in place of a download. They can show that copies agree, never that they differ. */
final class StoredChecksums {
    /** A checksum of the whole file comes before one made of parts, and then the stronger comes first. */
    private static final Comparator<Checksum> BEST_FIRST =
            Comparator.comparing((Checksum checksum) -> checksum.parts() > 0).thenComparing(Checksum::algorithm);

    /** A row's files: those in a store, the digests of those in a manifest, and those that are cheap to read. */
    private record Copies(List<Source> stored, List<List<Checksum>> digests, List<Source> local) {
        List<List<Checksum>> withDigests(List<List<Checksum>> records) {
            List<List<Checksum>> all = new ArrayList<>(records);
            all.addAll(digests);
            return all;
        }

        List<List<Checksum>> listed() {
            return withDigests(
                    stored.stream().map(copy -> copy.entry().checksums()).toList());
        }
    }

    private final List<Side> sides;
    private final List<ReadAccess> access;

    StoredChecksums(List<Side> sides, Run run) {
        this.sides = sides;
        this.access = sides.stream().map(side -> new ReadAccess(side, run)).toList();
        for (Side side : sides) {
            if (side.root().isFolder()) {
                side.folder()
                        .checksumCaveat()
                        .ifPresent(caveat -> run.warn("checksum-unverified", side.label() + ": " + caveat));
            }
        }
    }

    @Nullable
    Row fromListings(Pair pair) {
        for (int side = 0; side < sides.size(); side++) {
            Entry file = pair.file(side);
            if (file != null && access.get(side).needsProof(file)) {
                return null;
            }
        }
        Copies copies = copies(pair);
        return copies != null && copies.local().isEmpty() && agree(copies.listed()) ? pair.agreed(null, true) : null;
    }

    /** The row, or null if the copies have to be read. */
    @Nullable
    Row settle(Pair pair, ContentReader reader) {
        Copies copies = copies(pair);
        if (copies == null || !(copies.local().isEmpty() ? storesAgree(copies, reader) : localAgree(copies, reader))) {
            return null;
        }
        Row row = pair.agreed(null, true);
        List<Copy> proven = new ArrayList<>(row.copies());
        for (int side = 0; side < sides.size(); side++) {
            Entry file = pair.file(side);
            StorageException refusal = file == null ? null : access.get(side).prove(file, reader);
            if (file != null && refusal != null) {
                proven.set(side, new Copy.Unreadable(file, refusal));
            }
        }
        return proven.equals(row.copies()) ? row : pair.row(proven);
    }

    /** Null if checksums could not settle the row, or would save no download. */
    private @Nullable Copies copies(Pair pair) {
        var copies = new Copies(new ArrayList<>(2), new ArrayList<>(0), new ArrayList<>(0));
        for (int i = 0; i < sides.size(); i++) {
            Side side = sides.get(i);
            Entry file = pair.contested(i);
            if (file == null) {
                continue;
            }
            if (file.content() instanceof Content.Digest digest) {
                copies.digests().add(side.digests().valuesOf(digest));
            } else if (file.hasSize()) {
                (side.needsDownload(file) ? copies.stored() : copies.local()).add(side.source(file));
            } else {
                return null;
            }
        }
        Status hoped = Row.statusOf(pair.copies());
        return copies.stored().isEmpty() || hoped == Status.DIFFERENT || hoped == Status.ERROR ? null : copies;
    }

    /** What a listing gives may be no checksum at all, such as an ETag under KMS, so a mismatch there leads on. */
    private static boolean storesAgree(Copies copies, ContentReader reader) {
        return agree(copies.listed()) || agree(onRecord(copies, reader));
    }

    /** The best kind that every record has decides. Copies that were cut into parts differently just do not agree. */
    private static boolean agree(List<List<Checksum>> records) {
        Checksum best = null;
        boolean equal = false;
        for (Checksum candidate : records.getFirst()) {
            boolean shared = true;
            boolean alike = true;
            for (List<Checksum> record : records) {
                Checksum other = ofKind(candidate, record);
                shared &= other != null;
                alike &= other != null && other.hex().equals(candidate.hex());
            }
            if (shared && (best == null || BEST_FIRST.compare(candidate, best) < 0)) {
                best = candidate;
                equal = alike;
            }
        }
        return equal;
    }

    private static @Nullable Checksum ofKind(Checksum model, List<Checksum> record) {
        for (Checksum checksum : record) {
            if (checksum.algorithm() == model.algorithm() && checksum.parts() == model.parts()) {
                return checksum;
            }
        }
        return null;
    }

    /** Each record is held against the local copies, so the records need not share a kind. */
    private static boolean localAgree(Copies copies, ContentReader reader) {
        List<Checksum> listed = bestComputable(copies.listed());
        if (!listed.isEmpty() && matchLocal(listed, copies, reader)) {
            return true;
        }
        List<Checksum> asked = bestComputable(onRecord(copies, reader));
        return !asked.isEmpty() && !asked.equals(listed) && matchLocal(asked, copies, reader);
    }

    /** One checksum from each record, or none at all if some record has none that a local copy can be held against. */
    private static List<Checksum> bestComputable(List<List<Checksum>> records) {
        List<Checksum> best = records.stream()
                .flatMap(
                        record -> record.stream()
                                .filter(checksum -> checksum.parts() <= 1 || checksum.partSize() > 0)
                                .min(BEST_FIRST)
                                .stream())
                .toList();
        return best.size() == records.size() ? best.stream().distinct().toList() : List.of();
    }

    private static boolean matchLocal(List<Checksum> expected, Copies copies, ContentReader reader) {
        return copies.local().stream()
                .allMatch(copy -> reader.checksums(copy, expected) instanceof Reading.Done done
                        && done.checksums().equals(expected));
    }

    private static List<List<Checksum>> onRecord(Copies copies, ContentReader reader) {
        return copies.withDigests(reader.ask(
                () -> copies.stored().stream().map(StoredChecksums::onRecord).toList()));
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
