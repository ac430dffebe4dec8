package octa.data.part;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import octa.data.model.Role;
import octa.database.DatabaseColumn;
import octa.database.DatabaseTable;
import octa.database.TableQuery;
import octa.format.FileSchema;
import octa.format.Value;

/**
 * The rows of a database's table that a query gives.
 *
 * @param stored the database's own account of the {@code columns}
 */
public record LivePart(
        Role side, DatabaseTable table, List<DatabaseColumn> stored, List<PartColumn> columns, TableQuery query)
        implements Part {
    static LivePart whole(Role side, DatabaseTable table, List<DatabaseColumn> stored) {
        List<PartColumn> columns = stored.stream()
                .map(column -> new PartColumn(
                        column.name(),
                        column.type().type(),
                        PartColumn.Writing.STORED,
                        column.type().json() ? FileSchema.Note.JSON : null))
                .toList();
        Set<Integer> all = IntStream.range(0, stored.size()).boxed().collect(Collectors.toSet());
        return new LivePart(side, table, stored, columns, new TableQuery(all, List.of()));
    }

    public LivePart asking(TableQuery other) {
        return new LivePart(side, table, stored, columns, other);
    }

    @Override
    public String name() {
        return table.name();
    }

    @Override
    public long size() {
        return table.size();
    }

    @Override
    public String rowUnit() {
        return "row";
    }

    @Override
    public Map<String, Value> partition() {
        return Map.of();
    }

    @Override
    public List<Piece> pieces(int most) {
        return List.of((batches, _) -> table.read(query, batches));
    }
}
