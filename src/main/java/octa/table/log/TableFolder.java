package octa.table.log;

import java.io.IOException;
import java.util.List;
import octa.format.RowConsumer;
import octa.run.Run;
import octa.schema.Schema;
import octa.storage.io.RangeFile;

/** All that a table format sees of storage: the files under the table's root, and nothing outside it. */
public interface TableFolder {
    /** The names of the files directly in the log folder, sorted. */
    List<String> logFiles();

    /** Finds an absolute path or URL under the place where the table is now. */
    LoggedPath locate(String location);

    /** Fails with {@code not-found} for an absent file, and with {@code unsupported} for one outside the root. */
    RangeFile open(LoggedPath path) throws IOException;

    /** Reads the rows of a delete file, which is of the format with this extension. */
    void readRows(LoggedPath path, String extension, RowsOf rows) throws IOException;

    VersionChoice choice();

    /** As the size of what {@link #open} gives, but it never waits for a file that is being fetched. */
    long sizeOf(LoggedPath path) throws IOException;

    /** Starts to fetch these files of the log folder side by side, where that saves waiting. Call it once. */
    void fetchAhead(List<String> logFiles);

    Run run();

    interface RowsOf {
        RowConsumer of(Schema stored) throws IOException;
    }
}
