package octa.cli.option;

import java.util.Objects;
import octa.report.Output;
import octa.report.OutputFormat;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --format}. */
public final class FormatOption {
    @Option(
            names = {"-f", "--format"},
            paramLabel = "NAME",
            description = "One of ${COMPLETION-CANDIDATES}. Default: table on a terminal, tsv otherwise.")
    @Nullable
    OutputFormat format;

    public OutputFormat forOutput(Output out) {
        return Objects.requireNonNullElse(format, out.isTerminal() ? OutputFormat.TABLE : OutputFormat.TSV);
    }
}
