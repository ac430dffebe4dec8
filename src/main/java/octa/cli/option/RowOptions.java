package octa.cli.option;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which rows of a comparison are shown, and how. */
public final class RowOptions {
    @Option(
            names = "--status",
            paramLabel = "LIST",
            split = ",",
            description = "Show only these of same, different, missing and error. The verdict stays.")
    public List<String> statuses = new ArrayList<>();

    @Mixin
    public ReportOptions reports = new ReportOptions();
}
