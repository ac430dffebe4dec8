package octa.cli;

import java.util.ArrayList;
import java.util.List;
import octa.report.OutputFormat;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Options that more than one action takes. */
final class SharedOptions {
    @Option(
            names = {"-f", "--format"},
            paramLabel = "NAME",
            description = "One of ${COMPLETION-CANDIDATES}. Default: table on a terminal, tsv otherwise.")
    @Nullable
    OutputFormat format;

    @Option(
            names = "--include",
            paramLabel = "GLOB",
            description = "Count only files that match a .gitignore pattern. Repeatable.")
    List<String> include = new ArrayList<>();

    @Option(
            names = "--exclude",
            paramLabel = "GLOB",
            description = "Leave out what matches a .gitignore pattern. Repeatable; beats --include.")
    List<String> exclude = new ArrayList<>();

    @Option(
            names = "--limit",
            paramLabel = "N",
            converter = Counts.FromZero.class,
            description = "Show at most N rows. Default: 0, no cap.")
    int limit;

    @Option(
            names = "--jobs",
            paramLabel = "N",
            converter = Counts.FromOne.class,
            description = "Files read at once. Default: the cores for a disk, more for a network.")
    int jobs;

    @Option(
            names = {"-q", "--quiet"},
            description = "No summary, warnings or progress. Errors still print.")
    boolean quiet;

    @Option(
            names = {"-v", "--verbose"},
            description = "Diagnostics and stack traces on stderr.")
    boolean verbose;
}
