package octa.table.log;

import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import octa.schema.DataType;
import octa.schema.Schema;

/**
 * A table's columns, and its format's rules for finding them in a data file.
 *
 * @param byId a stored column that has a field id is matched by that alone
 * @param namesMapped the table tracks stored names, so a name that it does not know may be that of a dropped column
 * @param widens the format's own widenings, from a stored type to the table's, beyond those that all formats allow
 * @param narrows a number of a wider or an unsigned type is read if its value fits the table's
 */
public record TableLayout(
        List<TableColumn> columns,
        Schema schema,
        boolean byId,
        boolean namesMapped,
        BiPredicate<DataType, DataType> widens,
        boolean narrows) {
    public TableLayout(
            List<TableColumn> columns,
            boolean byId,
            boolean namesMapped,
            BiPredicate<DataType, DataType> widens,
            boolean narrows) {
        this(columns, new Schema(TableColumn.columns(columns)), byId, namesMapped, widens, narrows);
    }

    /** Whether a file gives the same rows under both. */
    public boolean readsLike(TableLayout other) {
        return byId == other.byId
                && namesMapped == other.namesMapped
                && columns.equals(other.columns)
                && ids(columns).equals(ids(other.columns));
    }

    /** Equal columns may differ in their field ids. */
    private static List<Integer> ids(List<TableColumn> fields) {
        return fields.stream()
                .flatMap(field -> Stream.concat(Stream.of(field.column().fieldId()), ids(field.children()).stream()))
                .toList();
    }

    /** The same rules for other columns. */
    public TableLayout with(List<TableColumn> others) {
        return new TableLayout(others, byId, namesMapped, widens, narrows);
    }
}
