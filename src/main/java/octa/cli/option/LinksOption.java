package octa.cli.option;

import octa.storage.listing.LinkMode;
import picocli.CommandLine.Option;

/** What a comparison or a snapshot does with symbolic links. */
public final class LinksOption {
    @Option(
            names = "--links",
            paramLabel = "MODE",
            description = "Symbolic links: follow them (the default), compare their targets as text, or skip them.")
    String mode = LinkMode.FOLLOW.id();

    public LinkMode mode() {
        return LinkMode.parse(mode);
    }
}
