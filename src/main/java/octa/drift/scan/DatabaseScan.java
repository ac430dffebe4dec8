package octa.drift.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import octa.database.Catalog;
import octa.database.DatabaseColumn;
import octa.database.DatabaseSession;
import octa.database.DatabaseTable;
import octa.database.Relation;
import octa.database.TableFailure;
import octa.drift.column.ColumnRule;
import octa.drift.column.ColumnRules;
import octa.drift.model.Baseline;
import octa.drift.model.ScannedFile;
import octa.error.OctaException;
import octa.format.FileSchema;
import octa.run.Run;
import octa.schema.DataType;
import octa.storage.filter.Filter;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.table.Skipped;
import octa.table.Table;

/** Reads the columns of a database's tables, which stand in for a folder's files. */
public final class DatabaseScan {
    private DatabaseScan() {}

    /** The one table or view that a baseline names. */
    public static Baseline baseline(DatabaseSession session) {
        DatabaseTable table = session.snapshot(catalog -> List.of(catalog.one("a baseline is one table or view")))
                .getFirst();
        try {
            List<ColumnRules.Item> rules = new ArrayList<>();
            for (DatabaseColumn column : table.definition().columns()) {
                DataType other = column.type().otherType();
                if (other != null) {
                    rules.add(new ColumnRules.Item(
                            column.name(), column.name(), ColumnRule.DEFAULT.withOtherType(other.toString())));
                }
            }
            return Baseline.of(table.schema()).with(new ColumnRules(rules, false, false));
        } catch (TableFailure e) {
            throw new OctaException("baseline " + session.location() + ": " + e.reason(), e);
        }
    }

    /** One table or view, or all the tables of a database or schema that the patterns admit. */
    public static TableScan read(DatabaseSession session, Filter filter, Run run) {
        List<DatabaseTable> tables =
                session.snapshot(catalog -> catalog.namesMany() ? stored(catalog, filter) : List.of(catalog.one("")));
        if (tables.isEmpty()) {
            throw new OctaException(session.location() + ": "
                    + (filter.hasPatterns()
                            ? "the include and exclude patterns leave no table"
                            : "this login sees no table there"));
        }
        Catalog catalog = session.catalog();
        int leftOut = catalog.namesMany() ? stored(catalog, Filter.NONE).size() - tables.size() : 0;
        var scan = new TableScan(new Table(EntryPath.ROOT, null, List.of(), List.of(), List.of(), 0, leftOut), run);
        for (DatabaseTable table : tables) {
            var entry = new Entry(
                    EntryPath.of(table.name()),
                    table.size(),
                    Entry.UNKNOWN_TIME,
                    null,
                    List.of(),
                    new Content.Link(table.name()));
            try {
                FileSchema read = table.schema();
                scan.files().add(new ScannedFile(entry, new ScannedFile.InDatabase(table), read, read.schema()));
            } catch (TableFailure e) {
                scan.skip(new Skipped(table.name(), e.code(), e.reason(), false));
            }
        }
        scan.files().sort(ScannedFile.PATH_ORDER);
        return scan;
    }

    private static List<Relation> stored(Catalog catalog, Filter filter) {
        return catalog.many().entrySet().stream()
                .filter(table -> !table.getValue().derived() && filter.admits(EntryPath.of(table.getKey())))
                .map(Map.Entry::getValue)
                .toList();
    }
}
