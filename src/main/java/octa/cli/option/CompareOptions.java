package octa.cli.option;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import octa.compare.model.CompareRequest;
import octa.compare.model.RowSelection;
import octa.config.Settings;
import octa.error.OctaException;
import octa.storage.filter.PathList;
import octa.storage.filter.PathRange;
import octa.storage.io.LocalFailures;
import octa.storage.listing.ListOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What a comparison of folders checks. */
public final class CompareOptions {
    private static final String STDIN = "-";

    @Option(names = "--one-way", description = "Ask only whether all of the first folder is in the others.")
    boolean oneWay;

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

    @Option(
            names = "--no-download",
            description =
                    "As --use-checksums, but a file that checksums cannot settle is an error and is not downloaded.")
    boolean noDownload;

    @Option(names = "--find-moves", description = "Pair missing files of equal content, between two folders.")
    boolean findMoves;

    @Option(
            names = "--files-from",
            paramLabel = "FILE",
            description = "Check only these paths, one a line or NUL-separated. - is stdin.")
    @Nullable
    String filesFrom;

    @Mixin
    JournalOption journal = new JournalOption();

    @Mixin
    LinksOption links = new LinksOption();

    @Mixin
    ReadingOptions reading = new ReadingOptions();

    /** The local files that the comparison uses, besides its sides. */
    public Stream<String> inputs() {
        return Stream.concat(
                Stream.ofNullable(journal.file()), Stream.ofNullable(filesFrom).filter(name -> !name.equals(STDIN)));
    }

    /** A plan has no file limit. */
    public CompareRequest requestForPlan(List<String> folders, RowSelection rows, Settings settings) {
        if (maxFiles > 0) {
            throw new OctaException("--max-files cannot be sharded; a plan has no file limit");
        }
        unlimited = true;
        return request(folders, rows, settings);
    }

    public CompareRequest request(List<String> folders, RowSelection rows, Settings settings) {
        if (unlimited && maxFiles > 0) {
            throw new OctaException("--unlimited and --max-files contradict each other; give one");
        }
        return new CompareRequest(
                folders,
                reading.filter(),
                CompareRequest.options(reading.recursive(true), oneWay, useChecksums, noDownload, findMoves),
                unlimited ? ListOptions.UNLIMITED : maxFiles > 0 ? maxFiles : settings.maxFiles(),
                rows,
                reading.jobs,
                links.mode(),
                filesFrom == null ? null : readPaths(filesFrom),
                PathRange.ALL,
                journal.file());
    }

    private static PathList readPaths(String name) {
        if (name.equals(STDIN)) {
            return PathList.read(System.in, "stdin");
        }
        try (InputStream in = Files.newInputStream(Path.of(name))) {
            return PathList.read(in, name);
        } catch (IOException e) {
            throw new OctaException(name + ": " + LocalFailures.of(e).reason(), e);
        }
    }
}
