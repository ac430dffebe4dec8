package octa.data.model;

import java.util.List;
import octa.run.Scope;

/**
 * The answer to a {@link DataRequest}.
 *
 * @param whole covers everything that was compared
 * @param tables empty unless the request pairs tables
 */
public record DataResult(
        DataRequest request, Both<String> locations, TableVerdict whole, List<TableVerdict> tables, Scope scope) {
    /** With at most so many examples in each list. */
    public DataResult withExamples(int most) {
        return new DataResult(
                request,
                locations,
                whole.withExamples(most),
                tables.stream().map(table -> table.withExamples(most)).toList(),
                scope);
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
}
