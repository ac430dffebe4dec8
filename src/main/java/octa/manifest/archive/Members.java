package octa.manifest.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.collect.Iterables;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import octa.compression.BadArchiveException;
import octa.content.RunningChecksum;
import octa.hash.Blake3;
import octa.manifest.Manifest;
import octa.manifest.ManifestPaths;
import octa.run.Run;
import octa.storage.io.Spool;
import octa.storage.listing.Codecs;
import octa.storage.listing.EntryCodec;
import octa.storage.listing.Listing;
import octa.storage.model.Checksum;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;

/**
 * Hashes an archive's members as they are read, and then hands them on in path order. Sorting brings together the
 * members that share a name, and each hard link with its target.
 *
 * <p>Names need not be valid UTF-8, so they arrive as Latin-1 strings: each char is one byte of the name.
 */
final class Members implements AutoCloseable {
    private static final Comparator<Entry> BY_PATH = Comparator.comparing(Entry::path);

    private final String location;
    private final Set<Checksum.Algorithm> algorithms;
    private final Run run;
    private final Blake3 hasher = new Blake3();
    private final byte[] buffer = new byte[128 << 10];
    private final Spool<Entry> members = new Spool<>(BY_PATH, new EntryCodec());
    /** To sort a link next to its target, its entry has the target as its path. The version field holds the link's name. */
    private final Spool<Entry> hardLinks = new Spool<>(BY_PATH, new EntryCodec());

    private final Spool<Entry> linked = new Spool<>(BY_PATH, new EntryCodec());
    private final Spool<Listing.Gap> gaps = new Spool<>(Comparator.comparing(Listing.Gap::path), Codecs.GAP, 4096);
    private long counted;

    Members(String location, Set<Checksum.Algorithm> algorithms, Run run) {
        this.location = location;
        this.algorithms = algorithms;
        this.run = run;
    }

    /** Folders are not compared, but one whose name leads out of the archive is refused as a file would be. */
    void folder(String name) throws BadArchiveException {
        if (!name.matches("\\.?/?|(\\./)+\\.?")) {
            path(name);
        }
    }

    /** Reads {@code content} to its end. */
    void file(String name, long modifiedNanos, InputStream content) throws IOException {
        EntryPath path = path(name);
        Map<Checksum.Algorithm, RunningChecksum> running = new EnumMap<>(Checksum.Algorithm.class);
        algorithms.forEach(algorithm -> running.put(algorithm, RunningChecksum.of(algorithm, hasher)));
        long size = 0;
        for (int count = content.read(buffer); count >= 0; count = content.read(buffer)) {
            run.checkCancelled();
            size += count;
            for (RunningChecksum checksum : running.values()) {
                checksum.add(buffer, 0, count);
            }
        }
        List<Checksum> digests = running.entrySet().stream()
                .map(checksum ->
                        new Checksum(checksum.getKey(), checksum.getValue().finish()))
                .toList();
        members.add(new Entry(path, size, modifiedNanos, null, List.of(), new Content.Digest(digests)));
        counted++;
        run.progress().listed(1);
    }

    void symbolicLink(String name, long modifiedNanos, String target) throws BadArchiveException {
        members.add(new Entry(path(name), 0, modifiedNanos, null, List.of(), new Content.Link(text(target))));
    }

    void hardLink(String name, String target) throws BadArchiveException {
        path(name);
        hardLinks.add(new Entry(path(target), 0, Entry.UNKNOWN_TIME, name, List.of(), new Content.Link("")));
    }

    void special(String name) throws BadArchiveException {
        run.warn("special-file", location + "/" + path(name) + " is a pipe, socket or device, and was left out");
    }

    void guessedName() {
        run.warn(
                "zip-code-page",
                location
                        + " has names that are not UTF-8; they were read as code page 437, and names in another will not match");
    }

    void unreadable(String name, String reason) throws BadArchiveException {
        addGap(path(name), reason);
    }

    void passTo(Manifest.Sink sink) throws BadArchiveException {
        resolveHardLinks();
        EntryPath last = EntryPath.ROOT;
        for (Entry member : Iterables.mergeSorted(List.of(members, linked), BY_PATH)) {
            run.checkCancelled();
            if (member.path().equals(last)) {
                addGap(last, "the archive holds this name more than once");
            } else if (member.content() instanceof Content.Link(String target)) {
                sink.link(member.path(), target, member.modifiedNanos());
            } else {
                sink.file(member);
            }
            last = member.path();
        }
        gaps.forEach(gap -> sink.gap(gap.path(), gap.cause()));
    }

    private void resolveHardLinks() throws BadArchiveException {
        if (hardLinks.isEmpty()) {
            return;
        }
        PeekingIterator<Entry> targets = Iterators.peekingIterator(members.iterator());
        Entry target = null;
        boolean repeated = false;
        for (Entry link : hardLinks) {
            while (targets.hasNext() && targets.peek().path().compareTo(link.path()) <= 0) {
                repeated = target != null && target.path().equals(targets.peek().path());
                target = targets.next();
            }
            EntryPath path = path(String.valueOf(link.version()));
            if (target != null && target.path().equals(link.path()) && !repeated) {
                linked.add(target.at(path));
            } else {
                addGap(path, "a hard link to " + link.path() + ", which the archive does not hold exactly once");
            }
        }
    }

    private void addGap(EntryPath path, String reason) {
        gaps.add(new Listing.Gap(path, new StorageException(Code.IO_ERROR, reason)));
    }

    private static EntryPath path(String name) throws BadArchiveException {
        try {
            return ManifestPaths.of(name);
        } catch (IllegalArgumentException e) {
            throw new BadArchiveException("in the archive, " + e.getMessage());
        }
    }

    static String text(String name) {
        return EntryPath.of(name.getBytes(ISO_8859_1)).toString();
    }

    @Override
    public void close() {
        // The comparison counts the files again as it lists them.
        run.progress().listed(-counted);
        List.of(members, hardLinks, linked, gaps).forEach(Spool::close);
    }
}
