package octa.compare.side;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.Function;
import octa.compare.model.CompareRequest;
import octa.error.OctaException;
import octa.manifest.Manifest;
import octa.manifest.ManifestFormat;
import octa.run.Run;
import octa.run.Workers;
import octa.storage.Folder;
import octa.storage.Storage;
import octa.storage.filter.Filter;
import octa.storage.io.RangeFile;
import octa.storage.listing.ListOptions;
import octa.storage.listing.Listing;
import octa.storage.listing.ListingBuilder;
import octa.storage.model.AccessPolicy;
import octa.storage.model.CanonicalLocation;
import octa.storage.model.Checksum;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import octa.storage.spi.Child;
import org.jspecify.annotations.Nullable;

/** Opens the folders and snapshots of a request, and lists them all at once. */
public final class Sides {
    private record Root(
            Folder folder,
            @Nullable Path snapshotFile,
            @Nullable Manifest snapshot,
            String kind) {}

    private final CompareRequest request;
    private final List<ManifestFormat> formats;
    private final Run run;

    private Sides(CompareRequest request, List<ManifestFormat> formats, Run run) {
        this.formats = formats;
        this.request = request;
        this.run = run;
    }

    public static List<Side> list(
            CompareRequest request, Storage storage, List<ManifestFormat> formats, AccessPolicy access, Run run) {
        // Every location is admitted before any is touched.
        List<Storage.Admitted> admitted = request.folders().stream()
                .map(text -> storage.admit(text, access))
                .toList();
        boolean remote =
                admitted.stream().anyMatch(location -> location.localPath().isEmpty());
        try (var workers = new Workers(remote, admitted.size(), run)) {
            return new Sides(request, formats, run).list(admitted, workers);
        }
    }

    private List<Side> list(List<Storage.Admitted> admitted, Workers workers) {
        List<Root> roots = atOnce(admitted, this::open, workers);
        requireDistinct(roots);
        Filter filter = sharedFilter(roots);
        List<Listing> listings = atOnce(roots, root -> list(root, roots, filter), workers);
        List<String> labels =
                Labels.of(roots.stream().map(root -> root.folder().location()).toList());
        Set<Child.DanglingLink> harmless = danglingEverywhere(listings);
        List<Side> sides = new ArrayList<>();
        for (int i = 0; i < roots.size(); i++) {
            Listing listing = listings.get(i);
            List<Listing.Gap> gaps = new ArrayList<>(listing.gaps());
            listing.danglingLinks().stream()
                    .filter(link -> !harmless.contains(link))
                    .forEach(link -> gaps.add(Listing.Gap.of(link)));
            sides.add(new Side(
                    labels.get(i),
                    roots.get(i).kind(),
                    roots.get(i).folder(),
                    listing.files(),
                    listing.truncated(),
                    gaps));
        }
        if (filter.hasPatterns()
                && sides.stream()
                        .allMatch(side -> side.files().isEmpty() && side.gaps().isEmpty())) {
            throw new OctaException("the filters leave no file in any folder; check the include and exclude patterns");
        }
        sides.stream().filter(Side::truncated).forEach(this::warnOfLimit);
        return sides;
    }

    /** The first failure ends the wait, so a mistyped folder is reported while a large one is still being listed. */
    private static <T, R> List<R> atOnce(List<T> items, Function<T, R> task, Workers workers) {
        List<Future<R>> started = items.stream()
                .map(item -> workers.submit(0, () -> task.apply(item)))
                .toList();
        return workers.awaitAll(started);
    }

    private Root open(Storage.Admitted admitted) {
        Folder folder = admitted.open(run);
        Path path = admitted.localPath().filter(Files::isRegularFile).orElse(null);
        if (path != null) {
            try {
                RangeFile file = folder.asFile();
                byte[] head = file.read(0, (int) Math.min(file.size(), ManifestFormat.HEAD));
                for (ManifestFormat format : formats) {
                    if (format.recognises(file.name(), head)) {
                        return new Root(
                                folder,
                                path,
                                format.open(file, folder.location().toString(), run),
                                format.kind());
                    }
                }
            } catch (IOException e) {
                throw new OctaException(
                        folder.location() + ": " + StorageException.of(e).reason(), e);
            }
        }
        return new Root(folder, null, null, "folder");
    }

    private static void requireDistinct(List<Root> roots) {
        for (int i = 1; i < roots.size(); i++) {
            for (int j = 0; j < i; j++) {
                Folder first = roots.get(j).folder();
                Folder second = roots.get(i).folder();
                if (first.isSamePlaceAs(second)) {
                    throw new OctaException(first.location() + " and " + second.location()
                            + " are the same place, and a folder cannot vouch for itself");
                }
            }
        }
    }

    /** What a snapshot left out must be left out everywhere, or it would show as missing. */
    private Filter sharedFilter(List<Root> roots) {
        Filter filter = request.filter();
        for (Root root : roots) {
            Manifest snapshot = root.snapshot();
            if (snapshot != null
                    && Filter.of(snapshot.include(), snapshot.exclude()).hasPatterns()) {
                filter = filter.and(Filter.of(snapshot.include(), snapshot.exclude()));
                run.warn(
                        "snapshot-filters",
                        root.folder().location() + " was taken with filters, which apply to every folder: include "
                                + snapshot.include() + ", exclude "
                                + snapshot.exclude());
            }
        }
        return filter;
    }

    private Listing list(Root root, List<Root> roots, Filter shared) {
        Filter filter = shared;
        List<CanonicalLocation> others = new ArrayList<>();
        for (Root other : roots) {
            if (other.snapshotFile() != null) {
                filter = root.folder().leaveOut(filter, other.snapshotFile());
            } else if (!other.folder().equals(root.folder())) {
                others.add(other.folder().place());
            }
        }
        int depth = request.has(CompareRequest.Option.NO_RECURSIVE) ? 0 : ListOptions.UNLIMITED;
        var options = new ListOptions(filter, depth, request.maxFiles(), Set.of(), others, request.jobs());
        return root.snapshot() == null ? root.folder().list(options) : list(root.snapshot(), root.folder(), options);
    }

    private Listing list(Manifest manifest, Folder file, ListOptions options) {
        var listing = new ListingBuilder(options, run);
        try (manifest) {
            manifest.read(Set.of(Checksum.Algorithm.BLAKE3), new Manifest.Sink() {
                @Override
                public void file(Entry entry) {
                    listing.addKeys(List.of(entry));
                }

                @Override
                public void link(EntryPath path, String target, long modifiedNanos) {
                    gap(path, new StorageException(StorageException.Code.NOT_A_FILE, "a link to " + target));
                }

                @Override
                public void gap(EntryPath path, StorageException cause) {
                    listing.add(new Listing.Gap(path, cause));
                }
            });
        } catch (IOException e) {
            throw new OctaException(
                    file.location() + ": " + StorageException.of(e).reason(), e);
        }
        return listing.build();
    }

    private Set<Child.DanglingLink> danglingEverywhere(List<Listing> listings) {
        Set<Child.DanglingLink> shared = new LinkedHashSet<>(listings.getFirst().danglingLinks());
        listings.forEach(listing -> shared.retainAll(new HashSet<>(listing.danglingLinks())));
        for (Child.DanglingLink link : shared) {
            run.warn(
                    "dangling-link",
                    link.path() + " is in every folder a link to " + link.target()
                            + ", which does not exist, and was left out");
        }
        return shared;
    }

    private void warnOfLimit(Side side) {
        run.warn(
                "file-limit",
                side.label() + " has more files than the limit of " + request.maxFiles() + ", so paths after "
                        + side.lastKept()
                        + " are not compared; --unlimited (over MCP, unlimited: true) lifts the limit");
    }
}
