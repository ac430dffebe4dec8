package octa.cli.option;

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

    public OptionalInt limit() {
        return limit == null ? OptionalInt.empty() : OptionalInt.of(limit);
    }
}
