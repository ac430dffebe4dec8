package octa.data.part;

import com.google.common.base.Suppliers;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import octa.data.model.Both;
import octa.data.model.Role;
import octa.format.Formats;
import octa.format.RowReader;
import octa.format.Value;
import octa.storage.io.RangeFile;
import octa.storage.model.EntryPath;
import octa.table.Table;
import octa.table.TableFile;

/** The files that two versions of one table have in common. Their rows cancel out, so they are only counted. */
public final class CommonFiles {
    public static final CommonFiles NONE = new CommonFiles(Map.of(), List.of());

    /** A file that both sides have, and that is not read. */
    record Unread(Role side, TableFile file, List<PartColumn> columns, long rows) implements Part {
        @Override
        public String name() {
            return file.entry().path().toString();
        }

        @Override
        public long size() {
            return Math.max(file.entry().size(), 0);
        }

        @Override
        public String rowUnit() {
            return "row";
        }

        @Override
        public Map<String, Value> partition() {
            return file.partition();
        }

        @Override
        public List<Piece> pieces(int most) {
            throw new IllegalStateException(name() + " cancels out, and is not read");
        }
    }

    /** Each is counted once, so that the two sides cannot disagree about whether it is read. */
    private final Map<EntryPath, Supplier<OptionalLong>> counts;

    private final List<PartColumn> columns;

    private CommonFiles(Map<EntryPath, Supplier<OptionalLong>> counts, List<PartColumn> columns) {
        this.counts = counts;
        this.columns = columns;
    }

    /** The two must be versions of the table in one place. */
    public static CommonFiles of(Both<Table> versions, PartOpener opener) {
        Table.Log log = versions.older().log();
        if (log == null) {
            return NONE;
        }
        Both<Map<EntryPath, List<TableFile>>> byPath = versions.map(table -> table.files().stream()
                .collect(Collectors.groupingBy(file -> file.entry().path())));
        Map<EntryPath, Supplier<OptionalLong>> counts = new HashMap<>();
        byPath.older().forEach((path, older) -> {
            List<TableFile> newer = byPath.newer().getOrDefault(path, List.of());
            if (older.size() == 1 && newer.size() == 1 && older.getFirst().hasRowsOf(newer.getFirst())) {
                counts.put(path, Suppliers.memoize(() -> count(older.getFirst(), newer.getFirst(), opener)));
            }
        });
        return new CommonFiles(counts, PartColumn.stored(log.schema()));
    }

    /** Empty if the file must be read. */
    Optional<Part> unread(Role side, TableFile file) {
        OptionalLong rows =
                counts.getOrDefault(file.entry().path(), OptionalLong::empty).get();
        return rows.isEmpty() ? Optional.empty() : Optional.of(new Unread(side, file, columns, rows.getAsLong()));
    }

    /** A file that fails here is read like any other, which reports the failure. */
    private static OptionalLong count(TableFile older, TableFile newer, PartOpener opener) {
        try {
            OptionalLong stored = older.loggedRows().isPresent() ? older.loggedRows() : newer.loggedRows();
            if (stored.isEmpty()) {
                RangeFile bytes = older.open();
                Formats.Choice format = opener.formats().choose(bytes);
                stored =
                        format != null && format.reader() instanceof RowReader reader ? reader.rowCount(bytes) : stored;
            }
            return stored.isEmpty() ? stored : older.afterDeletes(stored.getAsLong());
        } catch (IOException _) {
            return OptionalLong.empty();
        }
    }
}
