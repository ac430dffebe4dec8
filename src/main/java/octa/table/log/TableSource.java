package octa.table.log;

import java.io.IOException;
import octa.format.FormatException;

/**
 * A table format, as a CDI bean. The bean class itself touches no library type, so that a scan of plain files loads no
 * table library.
 */
public interface TableSource {
    /** The format's name in payloads. */
    String format();

    /** The name of the folder, directly under a table's root, that holds the log. */
    String logFolder();

    /** Whether a file of this name in the log folder shows that this is a table. */
    boolean recognises(String fileName);

    /** Whether earlier versions can be read. */
    default boolean hasVersions() {
        return false;
    }

    /** Whether a file of this name in the log folder can stand for the table. */
    default boolean standsForTable(String fileName) {
        return false;
    }

    /** The table at the root's chosen version. A feature that cannot be honoured fails with the code {@code unsupported}. */
    TableState read(TableFolder root) throws IOException;

    /** For a format that is only recognised. Its folder holds dead rows beside the live ones. */
    static FormatException unsupported(String format) {
        return new FormatException(
                FormatException.Code.UNSUPPORTED,
                "octa does not read " + format
                        + " tables; --plain-files (plain_files) reads every file, dead rows included");
    }
}
