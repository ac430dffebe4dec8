package octa.table;

import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.table.log.TableSource;

/** Hive's transactional tables have no log in their folder, and show only in the names of their subfolders. */
final class HiveAcid {
    static final String FORMAT = "hive-acid";

    private static final Pattern FOLDER =
            Pattern.compile("(?:base_(-?\\d{7,})|(?:delete_)?delta_(\\d{7,})_\\d{7,}(?:_\\d{4})?)(?:_v\\d+)?");
    private static final Pattern FILE =
            Pattern.compile("bucket_\\d{5}.*|\\d{6}_\\d+.*|_orc_acid_version|_metadata_acid");

    private HiveAcid() {}

    static Set<EntryPath> roots(FolderFiles found) {
        Set<EntryPath> roots = new TreeSet<>();
        for (Entry file : found.files()) {
            EntryPath folder = file.path().parent();
            if (isTransaction(folder.name(), FILE.matcher(file.path().name()).matches())) {
                roots.add(PartitionFolders.tableRoot(folder));
            }
        }
        found.unknown().keySet().stream()
                .filter(folder -> isTransaction(folder.name(), false))
                .forEach(folder -> roots.add(PartitionFolders.tableRoot(folder)));
        return roots;
    }

    static Table unsupported(EntryPath root) {
        return Table.refused(root, TableSource.unsupported("Hive ACID"));
    }

    /** People name folders like {@code base_20260101} too. Hive pads its numbers with zeros. */
    private static boolean isTransaction(String folder, boolean holdsHiveFile) {
        Matcher name = FOLDER.matcher(folder);
        return name.matches()
                && (holdsHiveFile || name.group(name.group(1) == null ? 2 : 1).startsWith("0"));
    }
}
