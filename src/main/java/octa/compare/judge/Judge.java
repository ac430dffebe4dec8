package octa.compare.judge;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import octa.compare.model.Copy;
import octa.compare.model.Row;
import octa.compare.model.Status;
import octa.compare.pair.Pair;
import octa.compare.side.Side;
import octa.content.ContentReader;
import octa.content.Reading;
import octa.content.Source;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import org.jspecify.annotations.Nullable;

/** Turns a pair into a row, reading no more than the status needs and hashing no more than will be shown. */
public final class Judge {
    private final List<Side> sides;
    private final Predicate<Status> showsHash;
    private final @Nullable StoredChecksums checksums;

    /** {@code showsHash} may turn false for a status as the rows fill up, and never turns true again. */
    public Judge(List<Side> sides, Predicate<Status> showsHash, @Nullable StoredChecksums checksums) {
        this.sides = sides;
        this.showsHash = showsHash;
        this.checksums = checksums;
    }

    public Row judge(Pair pair, ContentReader reader) {
        if (checksums != null && checksums.allAgree(pair, reader)) {
            return Row.of(
                    pair.path(), pair.copies().stream().map(Judge::vouchedFor).toList(), true);
        }
        // What the status is if all bytes agree.
        Status hoped = Row.statusOf(pair.copies());
        boolean hash = showsHash.test(hoped)
                || (!mayReadTwice(pair) && (showsHash.test(Status.DIFFERENT) || showsHash.test(Status.ERROR)));
        Row row = read(pair, reader, hash);
        return !hash && showsHash.test(row.status()) ? read(pair, reader, true) : row;
    }

    private static Copy vouchedFor(Copy copy) {
        return copy instanceof Copy.Unread unread ? new Copy.Checked(unread.entry(), unread.size(), 0, null) : copy;
    }

    private boolean mayReadTwice(Pair pair) {
        for (int i = 0; i < sides.size(); i++) {
            if (sides.get(i).folder().isRemote() && pair.isContested(i)) {
                return false;
            }
        }
        return true;
    }

    private Row read(Pair pair, ContentReader reader, boolean hash) {
        List<Copy> copies = new ArrayList<>(pair.copies());
        for (int i = 0; i < copies.size(); i++) {
            if (copies.get(i) instanceof Copy.Unread copy && !copy.entry().hasSize() && pair.isContested(i)) {
                copies.set(i, copyOf(copy.entry(), reader.hash(source(i, copy.entry()))));
            }
        }
        for (int i = 0; i < copies.size(); i++) {
            List<Integer> peers = peersLedBy(i, copies);
            if (peers.size() > 1) {
                settle(peers, copies, reader, hash);
            } else if (peers.size() == 1 && copies.get(i) instanceof Copy.Checked alone) {
                copies.set(i, new Copy.Checked(alone.entry(), alone.size(), 0, null));
            }
        }
        return Row.of(pair.path(), copies, false);
    }

    /** The copies that have this one's size, if it is the first of them. */
    private static List<Integer> peersLedBy(int index, List<Copy> copies) {
        List<Integer> peers = new ArrayList<>(copies.size());
        if (copies.get(index) instanceof Copy.Listed copy && copy.size() != Entry.UNKNOWN_SIZE) {
            for (int i = 0; i < copies.size(); i++) {
                if (copies.get(i) instanceof Copy.Listed other && other.size() == copy.size()) {
                    if (i < index) {
                        return peers;
                    }
                    peers.add(i);
                }
            }
        }
        return peers;
    }

    /** Copies with bytes are compared directly. Where one is known only by its hash, hashes decide for all. */
    private void settle(List<Integer> peers, List<Copy> copies, ContentReader reader, boolean hash) {
        List<Integer> toRead = new ArrayList<>(peers.size());
        List<Source> sources = new ArrayList<>(peers.size());
        for (int peer : peers) {
            if (copies.get(peer) instanceof Copy.Unread copy) {
                if (copy.entry().content() instanceof Content.Digest digest) {
                    copies.set(
                            peer,
                            new Copy.Checked(
                                    copy.entry(),
                                    copy.size(),
                                    0,
                                    digest.values().getFirst().hex()));
                } else {
                    toRead.add(peer);
                    sources.add(source(peer, copy.entry()));
                }
            }
        }
        boolean byHash = toRead.size() < peers.size();
        List<Reading> readings = sources.isEmpty() ? List.of() : reader.compare(sources, hash || byHash);
        for (int i = 0; i < readings.size(); i++) {
            copies.set(toRead.get(i), copyOf(sources.get(i).entry(), readings.get(i)));
        }
        if (byHash) {
            groupByHash(peers, copies);
        }
    }

    private static void groupByHash(List<Integer> peers, List<Copy> copies) {
        Map<String, Integer> groups = new HashMap<>();
        for (int peer : peers) {
            if (copies.get(peer) instanceof Copy.Checked copy) {
                int group = groups.computeIfAbsent(requireNonNull(copy.hash()), _ -> peer);
                copies.set(peer, new Copy.Checked(copy.entry(), copy.size(), group, copy.hash()));
            }
        }
    }

    private Source source(int side, Entry entry) {
        return new Source(sides.get(side).folder(), entry);
    }

    private static Copy copyOf(Entry entry, Reading reading) {
        return switch (reading) {
            case Reading.Done done -> new Copy.Checked(entry, done.size(), done.group(), done.hash());
            case Reading.Failed failed -> new Copy.Unreadable(entry, failed.cause());
        };
    }
}
