package octa.compare.side;

import octa.content.Source;
import octa.storage.Folder;
import octa.storage.io.Spool;
import octa.storage.listing.Listing;
import octa.storage.model.Content;
import octa.storage.model.Entry;

/**
 * One listed side of a comparison.
 *
 * @param gaps the listing's gaps, and those of its dangling links that count as errors, in the order of their NFC paths
 */
public record Side(Root root, Listing listing, Spool<Listing.Gap> gaps, SideDigests digests) {
    public String label() {
        return root.label();
    }

    public Folder folder() {
        return root.folder();
    }

    public Source source(Entry file) {
        return new Source(folder(), file);
    }

    public boolean needsDownload(Entry file) {
        return file.content() instanceof Content.Bytes && folder().needsDownload();
    }

    public boolean isArchived(Entry file) {
        return file.content() instanceof Content.Bytes bytes && bytes.isArchived(file);
    }
}
