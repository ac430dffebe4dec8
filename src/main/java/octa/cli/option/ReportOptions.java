package octa.cli.option;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How a result is shown. */
public final class ReportOptions {
    @Mixin
    public FormatOption format = new FormatOption();

    @Option(
            names = "--limit",
            paramLabel = "N",
            converter = Counts.FromZero.class,
            description = "Show at most N rows; 0 shows all.")
    @Nullable
    Integer limit;

    @Option(
            names = "--report",
            paramLabel = "FILE",
            description =
                    "Also write the result to a .html, .json, .jsonl, .csv, .tsv or .xml (JUnit) file, or the rows that "
                            + "--compare-data finds to a .parquet file. Repeatable.")
    List<String> files = new ArrayList<>();

    public void limitTo(int rows) {
        limit = rows;
    }

    /** True if a format or a report file was named. */
    public boolean namesOutput() {
        return format.format != null || !files.isEmpty();
    }

    public OptionalInt limit() {
        return limit == null ? OptionalInt.empty() : OptionalInt.of(limit);
    }
}
