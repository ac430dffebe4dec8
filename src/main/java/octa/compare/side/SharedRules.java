package octa.compare.side;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import octa.compare.model.CompareRequest;
import octa.manifest.Manifest;
import octa.run.Run;
import octa.storage.Folder;
import octa.storage.filter.Filter;
import octa.storage.filter.PathList;
import octa.storage.listing.LinkMode;
import octa.storage.listing.ListOptions;
import octa.storage.model.CanonicalLocation;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/** What every side is listed with. What a snapshot left out must be left out everywhere, or it would show as missing. */
public record SharedRules(CompareRequest request, Filter filter, LinkMode links) {
    static SharedRules of(CompareRequest request, List<Root> roots, @Nullable Path journal) {
        Filter filter = request.filter();
        LinkMode links = request.links();
        for (Root root : roots) {
            Manifest manifest = root.manifest();
            if (manifest != null) {
                filter = filter.and(Filter.of(manifest.include(), manifest.exclude()));
                filter = manifest.ownPath().map(filter::without).orElse(filter);
                links = links == LinkMode.FOLLOW ? manifest.links() : links;
            } else {
                filter = withoutOwnFiles(filter, root.folder(), roots, journal);
            }
        }
        return new SharedRules(request, filter, links);
    }

    /** A copy of the folder would hold the manifest too, so its path is left out of every side. */
    private static Filter withoutOwnFiles(Filter shared, Folder folder, List<Root> roots, @Nullable Path journal) {
        Filter filter = journal == null ? shared : folder.leaveOut(shared, journal);
        for (Root root : roots) {
            Folder file = root.folder();
            if (root.isFolder()) {
                continue;
            }
            if (file.location().isLocal()) {
                filter = folder.leaveOut(filter, file.location().localPath());
            } else if (folder.place().contains(file.place())) {
                int start = folder.place().path().isEmpty()
                        ? 0
                        : folder.place().path().length() + 1;
                filter = filter.without(EntryPath.of(file.place().path().substring(start)));
            }
        }
        return filter;
    }

    void warnOfAdopted(List<Root> roots, Run run) {
        for (Root root : roots) {
            Manifest manifest = root.manifest();
            if (manifest != null
                    && !(manifest.include().isEmpty() && manifest.exclude().isEmpty())) {
                run.warn(
                        "snapshot-filters",
                        root.folder().location() + " was taken with filters, which apply to every folder: include "
                                + manifest.include() + ", exclude " + manifest.exclude());
            }
            if (manifest != null && links != request.links() && links == manifest.links()) {
                run.warn(
                        "snapshot-links",
                        root.folder().location() + " was taken with --links " + links.id()
                                + ", which applies to every folder");
            }
        }
    }

    ListOptions listOptions(List<CanonicalLocation> otherRoots) {
        return new ListOptions(filter, maxDepth(), request.maxFiles(), Set.of(), otherRoots, request.jobs())
                .withLinks(links)
                .withRange(request.range())
                .withPaths(request.files());
    }

    /** Whether a file at this path would be compared, if a folder had it. */
    public boolean covers(EntryPath path) {
        PathList files = request.files();
        return request.range().contains(path)
                && path.depth() <= maxDepth()
                && filter.admits(path)
                && (files == null || files.contains(path));
    }

    private int maxDepth() {
        return request.has(CompareRequest.Option.NO_RECURSIVE) ? 0 : ListOptions.UNLIMITED;
    }
}
