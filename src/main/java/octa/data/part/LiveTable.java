package octa.data.part;

import java.util.List;
import octa.database.DatabaseTable;
import octa.database.TableDefinition;

/** A table or a view of a database. It is one part. */
public record LiveTable(DatabaseTable table) implements TableSide {
    @Override
    public long count() {
        return 1;
    }

    @Override
    public long size() {
        return table.size();
    }

    @Override
    public Opened open(Opening opening) {
        return opening.omissions()
                .attempt(opening.side(), table.name(), () -> {
                    TableDefinition definition = table.definition();
                    if (definition.isolation() == TableDefinition.Isolation.NONE) {
                        opening.run()
                                .warn(
                                        "no-snapshot",
                                        table.name() + " in the "
                                                + opening.side().id()
                                                + " database has a storage engine without snapshots, so it is read as it is at the time");
                    }
                    return new Opened(
                            List.of(LivePart.whole(opening.side(), table, definition.columns())), null, null, 0);
                })
                .orElse(Opened.NOTHING);
    }
}
