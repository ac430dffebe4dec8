package octa.storage.model;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import octa.config.Environment;
import octa.error.OctaException;
import octa.storage.Storage;

/** Who is asking, and so which locations and credentials a call may use. {@link Storage} enforces it. */
public sealed interface AccessPolicy {
    /** Everything, with a saved connection or else ambient credentials. */
    record CommandLine() implements AccessPolicy {}

    /** Every local folder, and ambient credentials only. */
    record Mcp() implements AccessPolicy {}

    /** Saved connections only, and no local folder outside {@code allowed}. */
    record Sandbox(List<CanonicalLocation> allowed) implements AccessPolicy {
        public static Sandbox allowing(List<String> folders, Environment environment) {
            List<CanonicalLocation> allowed = new ArrayList<>();
            for (String text : folders) {
                Location location = Location.parse(text, environment);
                if (!location.isLocal() || !Files.isDirectory(location.localPath())) {
                    throw new OctaException("--mcp-allow " + location + ": not a local folder");
                }
                allowed.add(RealPaths.place(RealPaths.resolve(location.localPath())));
            }
            return new Sandbox(allowed);
        }

        public boolean allows(CanonicalLocation local) {
            return allowed.stream().anyMatch(folder -> folder.contains(local));
        }
    }
}
