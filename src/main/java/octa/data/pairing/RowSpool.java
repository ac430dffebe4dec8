package octa.data.pairing;

import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import octa.storage.io.Spool;
import org.jspecify.annotations.Nullable;

/** Any number of rows in an order. How many stay in memory follows from the length of the first. */
final class RowSpool implements Iterable<Suspect>, AutoCloseable {
    private static final int OVERHEAD = 60;

    private final Comparator<Suspect> order;
    private final long memory;
    private @Nullable Spool<Suspect> rows;

    RowSpool(Comparator<Suspect> order, long memory) {
        this.order = order;
        this.memory = memory;
    }

    void add(Suspect row) {
        if (rows == null) {
            rows = new Spool<>(order, Suspect.ON_DISK, Math.clamp(memory / (OVERHEAD + row.length()), 16, 1 << 17));
        }
        rows.add(row);
    }

    long count() {
        return rows == null ? 0 : rows.count();
    }

    @Override
    public Iterator<Suspect> iterator() {
        return rows == null ? Collections.emptyIterator() : rows.iterator();
    }

    /** It is then empty, and can be filled again. */
    @Override
    public void close() {
        if (rows != null) {
            rows.close();
            rows = null;
        }
    }
}
