package octa.table.log;

import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import octa.format.Value;
import octa.schema.Schema;

/** The deletes that apply to one live file. Nothing is read until its rows are. */
public interface RowDeletes {
    /** The files that hold them. */
    List<LoggedPath> files();

    /** {@code stored} is the data file's own schema. */
    Deleted load(Schema stored) throws IOException;

    interface Deleted {
        /** {@code position} counts from 0, and {@code cells} are as the data file stores them. */
        boolean contains(long position, Supplier<Value[]> cells);
    }
}
