package octa.database;

import java.util.List;

/**
 * A table's columns, and how it is stored.
 *
 * @param size in bytes; an estimate
 */
public record TableDefinition(List<DatabaseColumn> columns, long size, Isolation isolation) {
    /** The size of a view, which no catalog knows. */
    public static final long UNKNOWN_SIZE = 16 << 20;

    /** Whether the transaction's snapshot holds its rows still. */
    public enum Isolation {
        SNAPSHOT,
        /** It depends on what a view reads and calls. */
        UNKNOWN,
        NONE
    }
}
