package octa.cli.option;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import octa.error.OctaException;
import octa.storage.filter.Filter;
import picocli.CommandLine.Option;

/** Which files are read, and how many at once. */
public final class ReadingOptions {
    @Option(
            names = "--include",
            paramLabel = "GLOB",
            description = "Count only files that match a .gitignore pattern. Repeatable.")
    public List<String> include = new ArrayList<>();

    @Option(
            names = "--exclude",
            paramLabel = "GLOB",
            description = "Leave out what matches a .gitignore pattern. Repeatable; beats --include.")
    public List<String> exclude = new ArrayList<>();

    @Option(names = "--recursive", description = "Enter subfolders. This is the default, except for --schema-drift.")
    boolean recursive;

    @Option(names = "--no-recursive", description = "Take the top level only.")
    boolean noRecursive;

    @Option(
            names = "--jobs",
            paramLabel = "N",
            converter = Counts.FromOne.class,
            description = "Files read at once. Default: the cores for a disk, more for a network.")
    public int jobs;

    public boolean recursive(boolean byDefault) {
        if (recursive && noRecursive) {
            throw new OctaException("--recursive and --no-recursive contradict each other; give one");
        }
        return recursive || (byDefault && !noRecursive);
    }

    /** The patterns of {@code --exclude}, and under {@code --no-recursive} one for every subfolder. */
    public List<String> excludeWithDepth() {
        return recursive(true)
                ? exclude
                : Stream.concat(exclude.stream(), Stream.of("*/")).toList();
    }

    public Filter filter() {
        return Filter.of(include, exclude);
    }
}
