package octa.cli.option;

import java.util.ArrayList;
import java.util.List;
import octa.format.TextSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How text tables are read. */
public final class TextOptions {
    @Option(
            names = "--read-as",
            paramLabel = "EXT",
            description = "The format of files with no known extension, such as csv.")
    public @Nullable String readAs;

    @Option(
            names = "--delimiter",
            paramLabel = "C",
            description = "The delimiter of text tables; \\t is a tab. Default: detected.")
    @Nullable
    String delimiter;

    @Option(names = "--no-header", description = "Text tables have no header row.")
    boolean noHeader;

    @Option(
            names = "--null-value",
            paramLabel = "TEXT",
            description = "A cell that stands for no value, such as NA. Repeatable.")
    List<String> nullValues = new ArrayList<>();

    public TextSettings text() {
        return TextSettings.of(delimiter, !noHeader, nullValues);
    }
}
