package octa.database;

import java.util.List;

/**
 * A table's columns, and how it is stored.
 *
 * @param size in bytes; an estimate
 * @param rowBytes a hint that rows are at least this long on average; 0 if there is none
 */
public record TableDefinition(List<DatabaseColumn> columns, long size, long rowBytes, Isolation isolation) {
    /** The size of a view, which no catalog knows. */
    private static final long UNKNOWN_SIZE = 16 << 20;

    public static TableDefinition ofView(List<DatabaseColumn> columns) {
        return new TableDefinition(columns, UNKNOWN_SIZE, 0, Isolation.UNKNOWN);
    }

    /** Whether the transaction's snapshot holds its rows still. */
    public enum Isolation {
        SNAPSHOT,
        /** It depends on what a view reads and calls. */
        UNKNOWN,
        NONE
    }
}
