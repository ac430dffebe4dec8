package octa.table;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Predicate;
import octa.format.FileNames;
import octa.format.FileSchema;
import octa.format.FormatException;
import octa.format.ReadOptions;
import octa.format.RowReader;
import octa.format.SchemaReader;
import octa.run.Run;
import octa.run.Workers;
import octa.storage.Folder;
import octa.storage.io.HeldFile;
import octa.storage.io.RangeFile;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.Location;
import octa.storage.model.StorageException;
import octa.table.log.LoggedPath;
import octa.table.log.TableFolder;
import octa.table.log.TableSource;
import octa.table.log.VersionChoice;
import org.jspecify.annotations.Nullable;

/**
 * A folder that may be the root of a table of one format. Files are reached only through listings, never by a path from
 * the log, so the sandbox and the rules for links hold here as everywhere.
 */
final class TableRoot implements TableFolder {
    static final String OUTSIDE = "it lies outside the table's folder, and is never read";

    private static final long MOST_FETCHED = 64 << 20;

    private final Folder folder;
    private final EntryPath path;
    private final TableSource source;
    private final List<SchemaReader> readers;
    private final TableOptions options;
    private final Run run;
    private final List<String> logFiles = new ArrayList<>();
    private final Map<EntryPath, Entry> entries = new ConcurrentHashMap<>();
    private final Map<EntryPath, StorageException> gaps = new ConcurrentHashMap<>();

    /** Folders under which every file that matters is already in {@code entries}. */
    private final Set<EntryPath> listed = ConcurrentHashMap.newKeySet();

    private final Map<String, Future<Optional<RangeFile>>> fetched = new ConcurrentHashMap<>();

    private @Nullable Workers fetchers;

    /** Lists the log folder. */
    TableRoot(
            Folder folder,
            EntryPath path,
            TableSource source,
            List<SchemaReader> readers,
            TableOptions options,
            Run run) {
        this.folder = folder;
        this.path = path;
        this.source = source;
        this.readers = readers;
        this.options = options;
        this.run = run;
        EntryPath log = logFolder();
        list(log, file -> {
            if (file.parent().equals(log)) {
                logFiles.add(file.name());
            }
            return true;
        });
    }

    EntryPath path() {
        return path;
    }

    TableSource source() {
        return source;
    }

    EntryPath logFolder() {
        return path.child(source.logFolder());
    }

    boolean isTable() {
        return logFiles.stream().anyMatch(source::recognises)
                || gaps.keySet().stream().anyMatch(this::hidesLog);
    }

    /** Fails if part of the log could not be listed, since what is left may be an older version. */
    void checkLogIsWhole() throws StorageException {
        for (Map.Entry<EntryPath, StorageException> gap : gaps.entrySet()) {
            if (hidesLog(gap.getKey())) {
                throw named(gap.getKey().name(), gap.getValue());
            }
        }
    }

    /** A log folder that cannot be listed still shows a table if only tables use its name. */
    private boolean hidesLog(EntryPath gap) {
        return gap.equals(logFolder())
                ? FileNames.SIDECAR_FOLDERS.contains(gap.name())
                : gap.parent().equals(logFolder()) && source.recognises(gap.name());
    }

    /** Takes the files from an earlier listing, if it met them all. */
    boolean findAll(Set<EntryPath> wanted, Function<EntryPath, Optional<Entry>> earlier) {
        List<Entry> met =
                wanted.stream().flatMap(file -> earlier.apply(file).stream()).toList();
        if (met.size() < wanted.size()) {
            return false;
        }
        met.forEach(file -> entries.put(file.path(), file));
        listed.add(path);
        return true;
    }

    /** Lists the whole table once, and keeps only the files that are wanted. */
    void find(Predicate<EntryPath> wanted) {
        list(path, wanted);
    }

    EntryPath resolve(LoggedPath inside) {
        return path.child(inside.text());
    }

    Entry entry(EntryPath file) throws StorageException {
        boolean known = false;
        for (EntryPath at = file; !at.isRoot(); at = at.parent()) {
            StorageException gap = gaps.get(at);
            if (gap != null) {
                throw gap;
            }
            known |= listed.contains(at.parent());
        }
        if (!known) {
            list(file.parent(), _ -> true);
            return entry(file);
        }
        Entry entry = entries.get(file);
        if (entry == null) {
            throw new StorageException(StorageException.Code.NOT_FOUND, "the table lists it, but it is not there");
        }
        return entry;
    }

    @Override
    public List<String> logFiles() {
        return logFiles;
    }

    @Override
    public LoggedPath locate(String location) {
        Location here = folder.location();
        // Before an @ stands the name of a connection, which a log does not know.
        var anonymous = new Location(here.scheme(), null, here.host(), here.port(), here.path());
        return LoggedPath.under(anonymous + "/" + path, location);
    }

    @Override
    public RangeFile open(LoggedPath file) throws IOException {
        RangeFile stored = stored(file);
        Future<Optional<RangeFile>> ahead = fetched.get(file.text());
        return ahead == null || fetchers == null
                ? stored
                : fetchers.await(ahead).orElse(stored);
    }

    private RangeFile stored(LoggedPath file) throws IOException {
        if (!file.inside()) {
            throw new FormatException(FormatException.Code.UNSUPPORTED, file.text() + ": " + OUTSIDE);
        }
        try {
            return folder.file(entry(resolve(file)));
        } catch (StorageException e) {
            throw named(file.text(), e);
        }
    }

    @Override
    public void readRows(LoggedPath deletes, String extension, RowsOf rows) throws IOException {
        RangeFile file = open(deletes);
        try {
            for (SchemaReader any : readers) {
                if (any instanceof RowReader reader && reader.extensions().contains(extension)) {
                    var plain = ReadOptions.defaults(extension);
                    FileSchema schema = reader.rowSchema(file, plain, run);
                    reader.readRows(file, schema, plain, rows.of(schema.schema()), run);
                    return;
                }
            }
            throw new FormatException(FormatException.Code.UNSUPPORTED, "octa reads no rows of this format");
        } catch (FormatException e) {
            throw new FormatException(e.code(), "its delete file " + deletes.text() + ": " + e.reason(), e);
        }
    }

    @Override
    public long sizeOf(LoggedPath file) throws IOException {
        return stored(file).size();
    }

    @Override
    public VersionChoice choice() {
        return options.choice();
    }

    @Override
    public void fetchAhead(List<String> names) {
        if (!folder.hasLatency()) {
            return;
        }
        long room = Math.min(MOST_FETCHED, Runtime.getRuntime().maxMemory() / 16);
        fetchers = new Workers(true, options.jobs(), run);
        for (String name : names) {
            Entry file = entries.get(logFolder().child(name));
            if (file != null && file.size() > 0 && file.size() <= room) {
                room -= file.size();
                fetched.put(source.logFolder() + "/" + name, fetchers.submit(1, () -> fetch(file)));
            }
        }
    }

    /** A file that fails here fails again, with its reason, if it is needed. */
    private Optional<RangeFile> fetch(Entry file) {
        try {
            return Optional.of(HeldFile.of(folder.file(file)));
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    void forgetFetched() {
        fetched.clear();
        if (fetchers != null) {
            fetchers.close();
        }
    }

    @Override
    public Run run() {
        return run;
    }

    private void list(EntryPath under, Predicate<EntryPath> keep) {
        FolderFiles.listUnder(
                folder,
                under,
                options,
                file -> {
                    if (keep.test(file.path())) {
                        entries.put(file.path(), file);
                    }
                },
                gaps::put);
        listed.add(under);
    }

    private static StorageException named(String name, StorageException failure) {
        return new StorageException(failure.code(), name + ": " + failure.reason(), failure);
    }
}
