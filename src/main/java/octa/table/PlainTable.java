package octa.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import octa.format.FileNames;
import octa.storage.Folder;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;

/** Gathers the files of a table that has no log. */
final class PlainTable {
    private static final String HIDDEN =
            "Spark, Hive and Arrow skip names that start with . or _; to read it, use --plain-files (plain_files)";

    private final Folder folder;
    private final EntryPath root;
    private final boolean skipsHidden;
    private final List<TableFile> files = new ArrayList<>();
    private final Map<EntryPath, Skipped> skipped = new TreeMap<>();
    private final List<Skipped> unlisted = new ArrayList<>();
    private int ignoredCount;

    PlainTable(Folder folder, EntryPath root, boolean skipsHidden) {
        this.folder = folder;
        this.root = root;
        this.skipsHidden = skipsHidden;
    }

    void add(Entry file, boolean isOneFile) {
        if (isOneFile || FileNames.isNote(file.path().name()) || !skipIfHidden(file.path(), false)) {
            files.add(new PlainFile(folder, root, file, isOneFile));
        }
    }

    void addUnlisted(EntryPath path, Skipped why) {
        if (!skipIfHidden(path, true)) {
            unlisted.add(why);
        }
    }

    void addSidecar() {
        ignoredCount++;
    }

    void addNestedTable(EntryPath path, String format) {
        String reason = "it is a table of its own (" + format + "); give it by itself, or use --per folder (per)";
        if (!skipIfHidden(path, true)) {
            skipped.put(path, new Skipped(path.toString(), "nested-table", reason, false));
        }
    }

    Table build() {
        return new Table(root, null, files, List.copyOf(skipped.values()), unlisted, ignoredCount, 0);
    }

    /** Only the names below the table's root count, so that a hidden folder can be given as a table. */
    private boolean skipIfHidden(EntryPath path, boolean isFolder) {
        for (EntryPath at = path; skipsHidden && !at.equals(root); at = at.parent()) {
            if (FileNames.isHidden(at.name(), isFolder || !at.equals(path))) {
                skipped.put(path, new Skipped(path.toString(), "hidden", HIDDEN, true));
                return true;
            }
        }
        return false;
    }
}
