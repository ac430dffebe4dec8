package octa.cli.option;

import java.util.ArrayList;
import java.util.List;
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

    @Option(
            names = "--jobs",
            paramLabel = "N",
            converter = Counts.FromOne.class,
            description = "Files read at once. Default: the cores for a disk, more for a network.")
    public int jobs;

    public Filter filter() {
        return Filter.of(include, exclude);
    }
}
