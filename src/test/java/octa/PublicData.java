package octa;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Files that other projects wrote. They are read in place, beside the checkout, and never copied into it. */
public final class PublicData {
    private static final Path ROOT = Path.of("../shared/testdata/public");

    private PublicData() {}

    /** Reports the calling test as skipped where the folder is absent. */
    public static Path resolve(String name) {
        assumeTrue(Files.isDirectory(ROOT), ROOT + " is absent");
        return ROOT.resolve(name);
    }
}
