package octa.compare.side;

import java.io.IOException;
import java.util.ArrayList;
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

    /** Paths are known only when it is clear whether a top folder is dropped. */
    private final Spool<Entry> members;

    private final Spool<Entry> links;
    private final Spool<Listing.Gap> gaps;
    private final Spool<EntryPath> topFolders;
    private final TopFolder onlyTop;
    private @Nullable EntryPath lastTopFolder;

    /** The folders that are at the top once its own top folder is dropped. */
    private final Spool<EntryPath> innerFolders;

    ManifestListing(Root root, Manifest manifest, ListOptions options, Resources resources, Run run) {
        this.root = root;
        this.manifest = manifest;
        this.linkMode = options.links();
        this.run = run;
        this.onlyTop = new TopFolder(options.filter(), manifest.isArchive());
        this.innerFolders = resources.add(new Spool<>(Comparator.<EntryPath>naturalOrder(), Codecs.PATH));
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
        if (manifest.mayHaveTopFolder() && !onlyTop.isRuledOut()) {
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
        onlyTop.note(path);
        EntryPath top = path.topFolder();
        if (!top.equals(lastTopFolder)) {
            topFolders.add(top);
            lastTopFolder = top;
        }
    }

    /** The one folder that holds everything, if there is one. */
    @Nullable
    EntryPath onlyTopFolder() {
        return manifest.mayHaveTopFolder() ? onlyTop.found() : null;
    }

    boolean hasTopFolder(EntryPath top) {
        return topFolders.contains(top);
    }

    /** Only after {@link #build}. */
    boolean hasInnerFolder(EntryPath top) {
        return innerFolders.contains(top);
    }

    Listing build(@Nullable EntryPath dropped) {
        var followed = new ArchiveLinks(root, run);
        for (Entry link : links) {
            Entry inside = link.at(TopFolder.without(dropped, link.path()));
            switch (linkMode) {
                case COMPARE -> add(inside);
                case FOLLOW -> followed.add(inside);
                case SKIP -> {}
            }
        }
        EntryPath lastInner = null;
        for (Entry member : members) {
            run.checkCancelled();
            Entry inside = member.at(TopFolder.without(dropped, member.path()));
            if (dropped != null && !inside.path().topFolder().equals(lastInner)) {
                lastInner = inside.path().topFolder();
                innerFolders.add(lastInner);
            }
            add(inside);
            followed.otherPathsOf(inside.path()).forEach(path -> add(inside.at(path)));
        }
        members.close();
        builder.addKeys(batch);
        followed.dangling().stream().filter(link -> counts(link.path())).forEach(builder::add);
        for (Listing.Gap gap : gaps) {
            EntryPath path = TopFolder.without(dropped, gap.path());
            if (counts(path)) {
                builder.add(new Listing.Gap(path, gap.cause()));
            }
        }
        return builder.build();
    }

    private boolean counts(EntryPath path) {
        return builder.reaches(path.parent()) && builder.mayHoldFiles(path);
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
