package octa.cli.option;

import java.util.List;
import octa.compare.model.CompareRequest;
import octa.compare.model.RowSelection;
import octa.config.Settings;
import octa.error.OctaException;
import octa.storage.listing.ListOptions;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What a comparison of folders checks. */
public final class CompareOptions {
    @Option(names = "--one-way", description = "Ask only whether all of the first folder is in the others.")
    boolean oneWay;

    @Option(names = "--no-recursive", description = "Compare the top level only.")
    boolean noRecursive;

    @Option(
            names = "--max-files",
            paramLabel = "N",
            converter = Counts.FromOne.class,
            description = "Files listed per folder. Default: the setting octa.compare.max-files.")
    int maxFiles;

    @Option(names = "--unlimited", description = "No file limit.")
    boolean unlimited;

    @Option(
            names = "--use-checksums",
            description = "Trust the checksums that S3, Azure and GCS keep, and download only where they do not agree.")
    boolean useChecksums;

    @Option(names = "--find-moves", description = "Pair missing files of equal content, between two folders.")
    boolean findMoves;

    @Mixin
    ReadingOptions reading = new ReadingOptions();

    public CompareRequest request(List<String> folders, RowSelection rows, Settings settings) {
        if (unlimited && maxFiles > 0) {
            throw new OctaException("--unlimited and --max-files contradict each other; give one");
        }
        return new CompareRequest(
                folders,
                reading.filter(),
                CompareRequest.options(!noRecursive, oneWay, useChecksums, findMoves),
                unlimited ? ListOptions.UNLIMITED : maxFiles > 0 ? maxFiles : settings.maxFiles(),
                rows,
                reading.jobs);
    }
}
