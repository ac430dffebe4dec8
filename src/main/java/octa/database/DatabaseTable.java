package octa.database;

import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import octa.error.OctaException;
import octa.format.BatchConsumer;
import octa.format.FileSchema;
import octa.schema.Column;
import octa.schema.Schema;
import octa.storage.model.CanonicalLocation;
import org.jspecify.annotations.Nullable;

/** A table or a view, as its session's snapshot has it. */
public final class DatabaseTable {
    private final DatabaseSession session;
    private final Relation relation;
    private final @Nullable TableDefinition definition;
    private final @Nullable TableFailure failure;
    private final Map<TableQuery, Long> digests = new ConcurrentHashMap<>();

    /** It has a definition, or else the reason why it has none. */
    DatabaseTable(
            DatabaseSession session,
            Relation relation,
            @Nullable TableDefinition definition,
            @Nullable TableFailure failure) {
        this.session = session;
        this.relation = relation;
        this.definition = definition;
        this.failure = failure;
    }

    public Relation relation() {
        return relation;
    }

    /** With its schema, where a database has several. */
    public String name() {
        return session.dialect().hasSchemas() ? relation.schema() + "." + relation.name() : relation.name();
    }

    public CanonicalLocation place() {
        return session.place().child(relation.schema()).child(relation.name());
    }

    /** In bytes; an estimate. */
    public long size() {
        return definition == null ? 0 : definition.size();
    }

    public TableDefinition definition() throws TableFailure {
        if (definition == null) {
            throw Objects.requireNonNull(failure);
        }
        return definition;
    }

    public FileSchema.Stored schema() throws TableFailure {
        List<Column> columns = new ArrayList<>();
        Map<String, Set<String>> symbols = new HashMap<>();
        Map<String, FileSchema.Note> notes = new HashMap<>();
        for (DatabaseColumn column : definition().columns()) {
            columns.add(new Column(column.name(), column.type().type()));
            if (!column.symbols().isEmpty()) {
                symbols.put(column.name(), column.symbols());
            }
            if (column.type().json()) {
                notes.put(column.name(), FileSchema.Note.JSON);
            }
        }
        return new FileSchema.Stored(new Schema(columns), null, symbols, notes);
    }

    public boolean hasRows() throws IOException {
        return session.attempt(
                sql -> sql.hasRow("SELECT 1 FROM " + session.dialect().quote(relation)));
    }

    public boolean hasNulls(DatabaseColumn column) throws IOException {

        return !column.notNull()
                && session.attempt(
                        sql -> sql.hasRow("SELECT 1 FROM " + session.dialect().quote(relation) + " WHERE "
                                + session.dialect().isNull(column)));
    }

    /** Gives every row that passes the query's bounds. It fails if an earlier pass gave other rows. */
    public void read(TableQuery query, BatchConsumer batches) throws IOException {
        TableDefinition table = definition();
        SqlDialect dialect = session.dialect();
        var fetch = new RowFetch(
                table.columns(), query, dialect.fetchRows(), table.isolation() != TableDefinition.Isolation.SNAPSHOT);
        long digest = session.attempt(sql -> {
            try (PreparedStatement statement =
                    sql.connection().prepareStatement(query.sql(dialect, relation, table.columns()))) {
                query.bind(statement);
                statement.setFetchSize(1);
                ResultSet cursor = statement.executeQuery();
                try {
                    fetch.run(cursor, table.rowBytes(), batches);
                } catch (OctaException e) {
                    // The call is over, and closing a MySQL cursor would first read all that is left of it.
                    session.end(e);
                    throw e;
                }
                return fetch.digest();
            }
        });
        if (digests.computeIfAbsent(query, _ -> digest) != digest) {
            throw new TableFailure("changed", "its rows changed between two passes, since no snapshot covers it");
        }
    }
}
