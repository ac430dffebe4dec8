package octa.table.log;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import octa.format.Value;
import octa.schema.Schema;

/** The deletes that apply to one live file. Nothing is read until its rows are. */
public interface RowDeletes {
    /** The files that hold them. */
    List<LoggedPath> files();

    /** Equal for the same deletes of one file in two versions. */
    Set<String> identity();

    /** False if only a row's values tell whether it is deleted. */
    boolean areByPosition();

    /** {@code stored} is the data file's own schema. */
    Deleted load(Schema stored) throws IOException;

    interface Deleted {
        /** {@code position} counts from 0, and {@code cells} are as the data file stores them. */
        boolean contains(long position, Supplier<Value[]> cells);
    }
}
