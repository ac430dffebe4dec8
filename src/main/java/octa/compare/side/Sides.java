package octa.compare.side;

import com.google.common.collect.Iterables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import octa.compare.model.CompareRequest;
import octa.error.OctaException;
import octa.manifest.ManifestFormat;
import octa.run.Run;
import octa.storage.io.Spool;
import octa.storage.listing.Listing;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/**
 * The listed sides of a comparison.
 *
 * @param leftOut how many files and unentered folders the patterns or the depth left out; a path counts once
 */
public record Sides(List<Side> all, SharedRules rules, long leftOut) {
    /** Lists every root to its end, so that nothing is called missing on the word of a listing that later fails. */
    public static Sides list(
            CompareRequest request,
            List<Root> roots,
            List<ManifestFormat> formats,
            @Nullable Path journal,
            Resources resources,
            Run run) {
        while (true) {
            SharedRules rules = SharedRules.of(request, roots, journal);
            try {
                List<SideListing> listings = SideListing.listAll(roots, rules, resources, run);
                return of(listings, rules, resources, run);
            } catch (SideListing.IsAFile found) {
                // A remote location is first taken for a folder, which saves a request. A manifest may change the
                // rules.
                if (!found.root().openManifest(formats, run)) {
                    throw found.failure();
                }
                roots.stream()
                        .filter(root -> !root.isFolder() && !root.equals(found.root()))
                        .forEach(root -> root.openManifest(formats, run));
            }
        }
    }

    private static Sides of(List<SideListing> listed, SharedRules rules, Resources resources, Run run) {
        rules.warnOfAdopted(listed.stream().map(SideListing::root).toList(), run);
        List<Listing> listings = listed.stream().map(SideListing::listing).toList();
        List<Spool<Listing.Gap>> gaps = SideGaps.of(listings, resources, run);
        List<Side> sides = new ArrayList<>();
        for (SideListing side : listed) {
            sides.add(new Side(side.root(), side.listing(), gaps.get(sides.size()), side.digests()));
        }
        CompareRequest request = rules.request();
        // In a range or a list of files, a pattern may well match only what was not listed.
        if (request.range().isAll() && request.files() == null) {
            checkPatterns(sides, rules, run);
        }
        if (request.range().isAll()) {
            checkToldApart(sides);
        }
        for (Side side : sides) {
            if (side.listing().truncated()) {
                run.warn(
                        "file-limit",
                        side.label() + " has more files than the limit of " + request.maxFiles() + ", so paths after "
                                + side.listing().lastKept()
                                + " are not compared; --unlimited (over MCP, unlimited: true) lifts the limit");
            }
        }
        return new Sides(sides, rules, countLeftOut(listings));
    }

    private static void checkPatterns(List<Side> sides, SharedRules rules, Run run) {
        if (rules.filter().hasPatterns()
                && sides.stream()
                        .allMatch(side -> side.listing().entries().isEmpty()
                                && side.gaps().isEmpty())) {
            throw new OctaException("the filters leave no file in any folder; check the include and exclude patterns");
        }
        for (String pattern : rules.request().filter().includePatterns()) {
            if (sides.stream()
                    .map(Side::listing)
                    .allMatch(listing ->
                            !listing.truncated() && listing.unmatchedIncludes().contains(pattern))) {
                run.warn("include-unmatched", "the include pattern '" + pattern + "' matches no file in any folder");
            }
        }
    }

    /** Where two names may be one place, only some difference between their listings shows that they are two. */
    private static void checkToldApart(List<Side> sides) {
        for (int i = 1; i < sides.size(); i++) {
            for (Side first : sides.subList(0, i)) {
                Side second = sides.get(i);
                if (first.folder().mayBeSamePlaceAs(second.folder())
                        && !first.listing().entries().isEmpty()
                        && Iterables.elementsEqual(states(first), states(second))) {
                    throw new OctaException(first.folder().location() + " and "
                            + second.folder().location()
                            + " may be one place under two names, and list every file alike; if they are two,"
                            + " take a --snapshot of one and compare that with the other");
                }
            }
        }
    }

    private static Iterable<List<?>> states(Side side) {
        return Iterables.transform(side.listing().entries(), Entry::state);
    }

    private static long countLeftOut(List<Listing> listings) {
        long count = 0;
        EntryPath last = null;
        for (EntryPath path : Iterables.mergeSorted(
                listings.stream().map(Listing::leftOut).toList(), Comparator.<EntryPath>naturalOrder())) {
            count += path.equals(last) ? 0 : 1;
            last = path;
        }
        return count;
    }

    /** Nothing is known of the paths after this one, since a side has more files than the limit. Null if none has. */
    public @Nullable EntryPath end() {
        return all.stream()
                .map(side -> side.listing().lastKept())
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .orElse(null);
    }

    public List<String> leftOutFolders() {
        return all.stream()
                .flatMap(side -> side.listing().leftOutFolders().stream())
                .toList();
    }

    public boolean haveLatency() {
        return all.stream().anyMatch(side -> side.folder().hasLatency());
    }
}
