package octa.manifest.archive;

import java.nio.file.Path;
import java.util.Map;
import octa.testing.Commands;
import octa.testing.Tools;

/** Makes archives with the real tools. */
final class Shell {
    private Shell() {}

    /** Runs a script in {@code folder} that writes to {@code $OUT}, and needs the given programs. */
    static Path make(Path folder, Path output, String script, String... programs) {
        for (String program : programs) {
            Tools.required(program, "install it");
        }
        Commands.run(folder, Map.of("OUT", output.toString()), "sh", "-ec", script);
        return output;
    }
}
