package octa.data.part;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import octa.data.cell.ColumnSource;
import octa.data.model.Role;
import octa.format.FileSchema;
import octa.format.ReadOptions;
import octa.format.RowConsumer;
import octa.format.RowReader;
import octa.run.Run;
import octa.schema.ColumnKey;
import octa.schema.DataType;
import octa.schema.Schema;
import octa.schema.Types;
import octa.storage.Folder;
import octa.table.TableFile;

/** One file of one side, with its reader and its columns. */
public record Part(
        Role side,
        Folder folder,
        TableFile file,
        RowReader reader,
        ReadOptions options,
        FileSchema schema,
        boolean logged) {
    public String name() {
        return file.entry().path().toString();
    }

    public long size() {
        return Math.max(file.entry().size(), 0);
    }

    /** The columns of its rows, with those that its folders or its table's log give it. */
    public Schema columns() {
        return file.rowColumns(schema.schema());
    }

    /** Reads with {@code share}, which is this part's reader or one of its {@link RowReader#shares}. */
    public void readRows(RowReader share, RowConsumer rows, Run run) throws IOException {
        share.readRows(file.open(), schema, options, file.rows(schema.schema(), rows), run);
        folder.verifyUnchanged(file.entry());
    }

    /** Every column of these parts, in the order first met, with the types that they give it. */
    public static Map<ColumnKey, Set<ColumnSource>> columnsOf(List<Part> parts) {
        record Layout(Role side, Schema columns, int stored, boolean emptyIsNull) {}
        Set<Layout> layouts = new LinkedHashSet<>();
        for (Part part : parts) {
            Schema columns = part.columns();
            int stored = part.logged
                    ? columns.columns().size()
                    : part.schema instanceof FileSchema.Stored
                            ? part.schema.schema().columns().size()
                            : 0;
            layouts.add(new Layout(part.side, columns, stored, !part.reader.tellsNullFromEmpty()));
        }
        Map<ColumnKey, Set<ColumnSource>> sources = new LinkedHashMap<>();
        layouts.forEach(layout -> addColumns(layout.side, layout.columns, layout.stored, layout.emptyIsNull, sources));
        return sources;
    }

    /** The first {@code stored} columns have stored types, and the rest are text. */
    public static void addColumns(
            Role side, Schema schema, int stored, boolean emptyIsNull, Map<ColumnKey, Set<ColumnSource>> sources) {
        int place = 0;
        for (var column : ColumnKey.index(schema.columns()).entrySet()) {
            DataType type = Types.decoded(column.getValue().type());
            sources.computeIfAbsent(column.getKey(), _ -> new LinkedHashSet<>())
                    .add(new ColumnSource(side, type, place++ >= stored, emptyIsNull));
        }
    }
}
