package octa.table;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import octa.format.FileNames;
import octa.format.FormatException;
import octa.storage.Folder;
import octa.storage.filter.Filter;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import octa.table.log.LiveFile;
import octa.table.log.LoggedPath;
import octa.table.log.TableLayout;
import octa.table.log.TableState;
import org.jspecify.annotations.Nullable;

/** Reads a table's log, and finds the files that it names in storage. */
final class LiveFiles {
    private final TableRoot root;
    private final Map<String, Skipped> skipped = new TreeMap<>();
    private int leftOut;

    private LiveFiles(TableRoot root) {
        this.root = root;
    }

    /** {@code earlier} finds a file in a listing that was made before the log was read. */
    static Table of(Folder folder, TableRoot root, Filter filter, Function<EntryPath, Optional<Entry>> earlier) {
        var live = new LiveFiles(root);
        TableState state = live.readLog();
        Table.Log log = state == null || state.layout() == null
                ? null
                : new Table.Log(
                        root.source().format(),
                        state.version(),
                        state.snapshot(),
                        state.files().size(),
                        state.layout().schema());
        List<TableFile> files = state == null ? List.of() : live.find(folder, state, filter, earlier);
        return new Table(root.path(), log, files, List.copyOf(live.skipped.values()), List.of(), 0, live.leftOut);
    }

    private @Nullable TableState readLog() {
        String log = root.logFolder().toString();
        try {
            root.checkLogIsWhole();
            return LogFailures.guard("the table's log", () -> root.source().read(root));
        } catch (IOException e) {
            skip(Skipped.of(log, e));
        } finally {
            root.forgetFetched();
        }
        // A library may turn an interrupt into any failure.
        root.run().checkCancelled();
        return null;
    }

    private List<TableFile> find(
            Folder folder, TableState state, Filter filter, Function<EntryPath, Optional<Entry>> earlier) {
        List<LiveFile> chosen = state.files().stream()
                .filter(file -> !file.path().inside() || filter.admits(root.resolve(file.path())))
                .toList();
        leftOut = state.files().size() - chosen.size();
        Set<LoggedPath> deleteFiles = new HashSet<>();
        Set<EntryPath> wanted = new HashSet<>();
        for (LiveFile file : chosen) {
            wanted.add(root.resolve(file.path()));
            if (file.deletes() != null) {
                deleteFiles.addAll(file.deletes().files());
            }
        }
        deleteFiles.forEach(file -> wanted.add(root.resolve(file)));
        TableLayout layout = state.layout();
        // A commit that was made since the earlier listing may name a file that it missed.
        if (layout == null || !root.findAll(wanted, earlier)) {
            root.find(path -> {
                if (layout == null && !wanted.contains(path) && filter.admits(path)) {
                    noteUnlogged(path);
                }
                return wanted.contains(path);
            });
        }
        deleteFiles.forEach(this::entry);
        List<TableFile> files = new ArrayList<>(chosen.size());
        for (LiveFile file : chosen) {
            Entry entry = entry(file.path());
            if (entry != null) {
                checkSize(entry, file);
                files.add(
                        layout == null
                                ? new PlainFile(folder, root.path(), entry, false)
                                : new LoggedFile(folder, entry, file, layout));
            }
        }
        files.sort(Comparator.comparing(file -> file.entry().path()));
        return files;
    }

    /** Returns null, and records why, if the file cannot be read. */
    private @Nullable Entry entry(LoggedPath file) {
        if (!file.inside()) {
            skip(new Skipped(file.text(), FormatException.Code.UNSUPPORTED.id(), TableRoot.OUTSIDE, false));
            return null;
        }
        try {
            return root.entry(root.resolve(file));
        } catch (StorageException e) {
            Skipped why = Skipped.of(root.resolve(file).toString(), e);
            boolean mayBeVacuumed = e.code() == StorageException.Code.NOT_FOUND
                    && !root.choice().isCurrent();
            skip(mayBeVacuumed ? why.withReason(why.reason() + "; this version may have been vacuumed") : why);
            return null;
        }
    }

    /** The table's own readers find a file's footer by the size in the log, so they may fail or lose rows. */
    private void checkSize(Entry entry, LiveFile file) {
        if (entry.hasSize() && entry.size() != file.size()) {
            String reason = "it has " + entry.size() + " bytes, but the table's log says " + file.size();
            skip(new Skipped(entry.path().toString(), "size-differs-from-log", reason, false));
        }
    }

    /** Such a folder looks plain, and engines that know nothing of its log do read these files. */
    private void noteUnlogged(EntryPath file) {
        if (!file.parent().equals(root.logFolder()) && !FileNames.isSidecar(file.name())) {
            skip(new Skipped(file.toString(), "not-in-log", root.source().logFolder() + " does not list it", true));
        }
    }

    private void skip(Skipped file) {
        skipped.put(file.file(), file);
    }
}
