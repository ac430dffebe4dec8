package octa.compare.side;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import octa.manifest.Manifest;
import octa.run.Run;
import octa.storage.io.Spool;
import octa.storage.listing.Codecs;
import octa.storage.listing.EntryCodec;
import octa.storage.listing.LinkMode;
import octa.storage.listing.ListOptions;
import octa.storage.listing.Listing;
import octa.storage.listing.ListingBuilder;
import octa.storage.model.Checksum;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/** Turns what a manifest holds into the listing that its folder would have given. */
final class ManifestListing implements Manifest.Sink {
    private static final int BATCH = 1024;
    private static final Comparator<Entry> BY_PATH = Comparator.comparing(Entry::path);

    private final Root root;
    private final Manifest manifest;
    private final LinkMode linkMode;
    private final Run run;
    private final ListingBuilder builder;
    private final SideDigests digests = new SideDigests();
    private final List<Entry> batch = new ArrayList<>();

    /** An archive's paths are known only at its end, when it is clear whether its top folder is dropped. */
    private final Spool<Entry> members;

    private final Spool<Entry> links;
    private final Spool<Listing.Gap> gaps;
    private final Spool<EntryPath> topFolders;
    private @Nullable EntryPath lastTopFolder;

    ManifestListing(Root root, Manifest manifest, ListOptions options, Resources resources, Run run) {
        this.root = root;
        this.manifest = manifest;
        this.linkMode = options.links();
        this.run = run;
        var listing = new ListingBuilder(options, run);
        this.builder = resources.add(listing, listing::close);
        this.members = resources.add(new Spool<>(BY_PATH, new EntryCodec()));
        this.links = resources.add(new Spool<>(BY_PATH, new EntryCodec()));
        this.gaps = resources.add(new Spool<>(Comparator.comparing(Listing.Gap::path), Codecs.GAP, 4096));
        this.topFolders = resources.add(new Spool<>(Comparator.<EntryPath>naturalOrder(), Codecs.PATH));
    }

    void read(Set<Checksum.Algorithm> wanted) {
        try {
            manifest.read(wanted, this);
        } catch (IOException e) {
            run.checkCancelled();
            throw root.unreadable(e);
        }
    }

    @Override
    public void file(Entry entry) {
        noteTopFolder(entry.path());
        digests.note(entry);
        if (manifest.isArchive()) {
            members.add(entry);
        } else {
            add(entry);
        }
    }

    @Override
    public void link(EntryPath path, String target, long modifiedNanos) {
        noteTopFolder(path);
        // The number tells a repeated name from a repeated listing.
        links.add(new Entry(path, 0, modifiedNanos, "link " + links.count(), List.of(), new Content.Link(target)));
    }

    @Override
    public void gap(EntryPath path, StorageException cause) {
        noteTopFolder(path);
        gaps.add(new Listing.Gap(path, cause));
    }

    private void noteTopFolder(EntryPath path) {
        EntryPath top = path.topFolder();
        if (!top.equals(lastTopFolder)) {
            topFolders.add(top);
            lastTopFolder = top;
        }
    }

    /** The one folder that holds everything, if there is one. */
    @Nullable
    EntryPath onlyTopFolder() {
        return topFolders.count() == 1 && lastTopFolder != null && !lastTopFolder.isRoot() ? lastTopFolder : null;
    }

    boolean hasTopFolder(EntryPath top) {
        return topFolders.contains(top);
    }

    Listing build(@Nullable EntryPath dropped) {
        int start = dropped == null ? 0 : dropped.toBytes().length + 1;
        var followed = new ArchiveLinks(root, run);
        for (Entry link : links) {
            Entry inside = link.at(from(start, link.path()));
            switch (linkMode) {
                case COMPARE -> add(inside);
                case FOLLOW -> followed.add(inside);
                case SKIP -> {}
            }
        }
        for (Entry member : members) {
            run.checkCancelled();
            Entry inside = member.at(from(start, member.path()));
            add(inside);
            followed.otherPathsOf(inside.path()).forEach(path -> add(inside.at(path)));
        }
        members.close();
        builder.addKeys(batch);
        followed.dangling().stream().filter(link -> counts(link.path())).forEach(builder::add);
        for (Listing.Gap gap : gaps) {
            EntryPath path = from(start, gap.path());
            if (counts(path)) {
                builder.add(new Listing.Gap(path, gap.cause()));
            }
        }
        return builder.build();
    }

    private boolean counts(EntryPath path) {
        return builder.reaches(path.parent()) && builder.mayHoldFiles(path);
    }

    private static EntryPath from(int start, EntryPath path) {
        byte[] bytes = path.toBytes();
        return EntryPath.of(Arrays.copyOfRange(bytes, start, bytes.length));
    }

    private void add(Entry entry) {
        batch.add(entry);
        if (batch.size() == BATCH) {
            builder.addKeys(batch);
            batch.clear();
        }
    }

    boolean isArchive() {
        return manifest.isArchive();
    }

    SideDigests digests() {
        return digests;
    }
}
