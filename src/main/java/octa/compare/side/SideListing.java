package octa.compare.side;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import octa.error.OctaException;
import octa.manifest.Manifest;
import octa.run.Run;
import octa.storage.filter.Filter;
import octa.storage.listing.ListOptions;
import octa.storage.listing.Listing;
import octa.storage.model.CanonicalLocation;
import octa.storage.model.Checksum;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/** Lists one root, whether it is a folder or a manifest. */
final class SideListing {
    /** A remote root that was listed as a folder is a file. */
    static final class IsAFile extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final transient Root root;
        private final OctaException failure;

        IsAFile(Root root, OctaException failure) {
            this.root = root;
            this.failure = failure;
        }

        Root root() {
            return root;
        }

        OctaException failure() {
            return failure;
        }
    }

    private final Root root;
    private final @Nullable ManifestListing manifest;
    private final Resources resources;
    private @Nullable Listing listing;

    private SideListing(Root root, SharedRules rules, Resources resources, Run run) {
        Manifest open = root.manifest();
        this.root = root;
        this.manifest =
                open == null ? null : new ManifestListing(root, open, rules.listOptions(List.of()), resources, run);
        this.resources = resources;
    }

    /** Archives come last: they are hashed with the other sides' algorithms, and their top folder depends on those sides. */
    static List<SideListing> listAll(List<Root> roots, SharedRules rules, Resources resources, Run run) {
        List<SideListing> all = roots.stream()
                .map(root -> new SideListing(root, rules, resources, run))
                .toList();
        List<SideListing> archives = all.stream().filter(SideListing::isArchive).toList();
        atOnce(all.stream().filter(side -> !side.isArchive()).toList(), run, side -> side.list(roots, rules));
        Set<Checksum.Algorithm> wanted = EnumSet.noneOf(Checksum.Algorithm.class);
        all.forEach(side -> wanted.addAll(side.digests().algorithms()));
        // With a third side, a weak digest must not be all that an archive is compared by.
        if (wanted.isEmpty() || roots.size() > 2) {
            wanted.add(Checksum.Algorithm.BLAKE3);
        }
        atOnce(archives, run, side -> requireNonNull(side.manifest).read(wanted));
        archives.forEach(archive -> archive.build(all, false));
        // A list may name a folder that an archive holds inside its own top folder.
        all.stream().filter(side -> side.listing == null).forEach(list -> list.build(all, true));
        return all;
    }

    private void build(List<SideListing> all, boolean afterArchives) {
        EntryPath top = onlyTopFolder();
        keep(requireNonNull(manifest).build(top == null || keepsTopFolder(top, all, afterArchives) ? null : top));
    }

    private @Nullable EntryPath onlyTopFolder() {
        return manifest == null ? null : manifest.onlyTopFolder();
    }

    /** Sides with one top folder must not keep it for each other while a side beside them lacks it. */
    private static boolean keepsTopFolder(EntryPath top, List<SideListing> all, boolean afterArchives) {
        List<SideListing> others =
                all.stream().filter(side -> !top.equals(side.onlyTopFolder())).toList();
        return others.isEmpty()
                || others.stream()
                        .anyMatch(other -> other.hasFolder(top)
                                || (afterArchives
                                        && other.isArchive()
                                        && requireNonNull(other.manifest).hasInnerFolder(top)));
    }

    private static void atOnce(List<SideListing> sides, Run run, Consumer<SideListing> task) {
        boolean remote = sides.stream().anyMatch(side -> side.root.folder().hasLatency());
        Roots.atOnce(sides.size(), remote, run, i -> {
            task.accept(sides.get(i));
            return true;
        });
    }

    private void list(List<Root> roots, SharedRules rules) {
        if (manifest != null) {
            manifest.read(Set.of(Checksum.Algorithm.BLAKE3));
            if (onlyTopFolder() == null) {
                keep(manifest.build(null));
            }
            return;
        }
        List<CanonicalLocation> others = roots.stream()
                .filter(other -> other.isFolder() && !other.equals(root))
                .map(other -> other.folder().place())
                .toList();
        try {
            keep(root.folder().list(rules.listOptions(others)));
        } catch (OctaException e) {
            boolean file = e.getCause() instanceof StorageException cause
                    && cause.code() == StorageException.Code.NOT_A_FOLDER;
            if (file && !root.folder().location().isLocal() && root.folder().isFile()) {
                throw new IsAFile(root, e);
            }
            throw e;
        }
    }

    private void keep(Listing built) {
        listing = resources.add(built, built::close);
    }

    private boolean isArchive() {
        return manifest != null && manifest.isArchive();
    }

    /** It does not go by the listing, which filters or a range may have narrowed. */
    private boolean hasFolder(EntryPath top) {
        if (manifest != null) {
            return manifest.hasTopFolder(top);
        }
        var firstFile = new ListOptions(Filter.NONE, ListOptions.UNLIMITED, 1, Set.of(), List.of(), 0);
        try (Listing inside = root.folder().list(firstFile.withFolder(top))) {
            return !inside.entries().isEmpty() || !inside.gaps().isEmpty();
        }
    }

    Root root() {
        return root;
    }

    Listing listing() {
        return requireNonNull(listing);
    }

    SideDigests digests() {
        return manifest == null ? new SideDigests() : manifest.digests();
    }
}
