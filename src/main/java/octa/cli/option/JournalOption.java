package octa.cli.option;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The file that lets a comparison or a shard resume. */
public final class JournalOption {
    @Option(
            names = "--journal",
            paramLabel = "FILE",
            description = "Record matching files in FILE, and do not read them again while they are unchanged.")
    @Nullable
    String file;

    public @Nullable String file() {
        return file;
    }
}
