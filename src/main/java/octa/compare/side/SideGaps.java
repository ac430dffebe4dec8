package octa.compare.side;

import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import octa.run.Run;
import octa.storage.io.Spool;
import octa.storage.listing.Codecs;
import octa.storage.listing.Listing;
import octa.storage.spi.Child;

/** Gathers each side's gaps. A dangling link is a gap, unless every side has the same one. */
final class SideGaps {
    /** A gap holds an exception, which is large. */
    private static final int IN_MEMORY = 4096;

    private static final Comparator<Listing.Gap> BY_NFC_PATH =
            Comparator.comparing(gap -> gap.path().normalized(Normalizer.Form.NFC));

    private SideGaps() {}

    static List<Spool<Listing.Gap>> of(List<Listing> listings, Resources resources, Run run) {
        List<Spool<Listing.Gap>> all = new ArrayList<>();
        for (Listing listing : listings) {
            Spool<Listing.Gap> gaps = resources.add(new Spool<>(BY_NFC_PATH, Codecs.GAP, IN_MEMORY));
            gaps.addAll(listing.gaps());
            List<PeekingIterator<Child.DanglingLink>> everyone = listings.stream()
                    .map(each -> Iterators.peekingIterator(each.danglingLinks().iterator()))
                    .toList();
            for (Child.DanglingLink link : listing.danglingLinks()) {
                if (!everyone.stream().allMatch(links -> has(links, link))) {
                    gaps.add(Listing.Gap.of(link));
                } else if (all.isEmpty()) {
                    run.warn(
                            "dangling-link",
                            link.path() + " is in every folder a link to " + link.target()
                                    + ", which does not exist, and was left out");
                }
            }
            all.add(gaps);
        }
        return all;
    }

    private static boolean has(PeekingIterator<Child.DanglingLink> links, Child.DanglingLink link) {
        while (links.hasNext() && links.peek().path().compareTo(link.path()) < 0) {
            links.next();
        }
        return links.hasNext() && links.peek().equals(link);
    }
}
