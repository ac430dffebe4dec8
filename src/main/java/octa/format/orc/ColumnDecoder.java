package octa.format.orc;

import java.io.IOException;
import octa.format.ColumnVector;
import octa.format.Value;
import org.apache.orc.impl.BitFieldReader;
import org.jspecify.annotations.Nullable;

/** Decodes one column of a stripe. A top-level column fills vectors, and a nested one gives a value at a time. */
abstract class ColumnDecoder {
    private final @Nullable BitFieldReader present;
    private boolean[] nulls = new boolean[0];
    private boolean anyNull;

    ColumnDecoder(@Nullable BitFieldReader present) {
        this.present = present;
    }

    /** The next value that is not null. */
    abstract Value value() throws IOException;

    /** Makes room for the rows of a batch. */
    abstract void allocate(int rows);

    /** Keeps the next value that is not null. */
    abstract void fill(int row) throws IOException;

    abstract ColumnVector vector(int size, boolean @Nullable [] nullRows);

    final Value next() throws IOException {
        return present != null && present.next() == 0 ? Value.NULL : value();
    }

    final void start(int rows) {
        nulls = new boolean[present == null ? 0 : rows];
        anyNull = false;
        allocate(rows);
    }

    final void add(int row) throws IOException {
        if (present != null && present.next() == 0) {
            nulls[row] = true;
            anyNull = true;
        } else {
            fill(row);
        }
    }

    final ColumnVector finish(int size) {
        return vector(size, anyNull ? nulls : null);
    }
}
