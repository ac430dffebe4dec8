package octa.table;

import java.util.List;
import java.util.Set;

/** Files and folders that writers and desktops leave beside the data. They are counted, but never read. */
final class SidecarNames {
    static final Set<String> FOLDERS = Set.of("_delta_log", "_temporary", "_spark_metadata", ".hoodie", ".git");

    private static final Set<String> NAMES =
            Set.of("_SUCCESS", "_metadata", "_common_metadata", ".DS_Store", "Thumbs.db");
    private static final List<String> PREFIXES = List.of("_started_", "_committed_", "._", "~$");

    private SidecarNames() {}

    static boolean isFile(String name) {
        for (String prefix : PREFIXES) {
            if (name.startsWith(prefix)) {
                return true;
            }
        }
        return NAMES.contains(name)
                || name.regionMatches(true, name.length() - ".crc".length(), ".crc", 0, ".crc".length());
    }
}
