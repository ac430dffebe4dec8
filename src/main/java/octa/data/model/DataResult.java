package octa.data.model;

import java.util.List;
import octa.run.Scope;
import octa.storage.io.ByteLog;

/**
 * The answer to a {@link DataRequest}. Its examples can be read until it is closed.
 *
 * @param whole covers everything that was compared
 * @param tables empty unless the request pairs tables
 * @param keptRows holds the examples
 */
public record DataResult(
        DataRequest request,
        Both<String> locations,
        TableVerdict whole,
        List<TableVerdict> tables,
        Scope scope,
        ByteLog keptRows)
        implements AutoCloseable {
    /** The tables that have a verdict of their own, or else the one. */
    public List<TableVerdict> each() {
        return tables.isEmpty() ? List.of(whole) : tables;
    }

    public boolean complete() {
        return whole.complete();
    }

    public boolean differs() {
        return whole.differs() || tables.stream().anyMatch(TableVerdict::differs);
    }

    public boolean sameData() {
        return complete() && !differs();
    }

    @Override
    public void close() {
        keptRows.close();
    }
}
