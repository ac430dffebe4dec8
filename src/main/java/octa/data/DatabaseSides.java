package octa.data;

import com.google.common.collect.Maps;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import octa.data.model.Both;
import octa.data.model.DataRequest;
import octa.data.model.Role;
import octa.data.part.LiveTable;
import octa.data.part.TableSide;
import octa.database.Catalog;
import octa.database.DatabaseSession;
import octa.database.DatabaseTable;
import octa.database.Databases;
import octa.database.Relation;
import octa.error.OctaException;
import octa.run.Run;
import octa.storage.filter.Filter;
import octa.storage.model.AccessPolicy;
import octa.storage.model.EntryPath;

/** Those sides of one comparison that are databases: their sessions, and the paths by which their tables are paired. */
final class DatabaseSides implements AutoCloseable {
    private static final String ONE_TABLE = "name a table, or compare them all with --per table (per)";

    private final DataRequest request;
    private final boolean ignoreCase;
    private final Map<Role, Databases.Admitted> admitted = new EnumMap<>(Role.class);
    private final Map<Role, DatabaseSession> sessions = new EnumMap<>(Role.class);
    private final Set<String> leftOut = new HashSet<>();

    /** Applies the access policy, and connects to nothing yet. */
    DatabaseSides(Databases databases, DataRequest request, boolean ignoreCase, AccessPolicy access) {
        this.request = request;
        this.ignoreCase = ignoreCase;
        for (Role side : Role.values()) {
            databases.admit(request.table(side), access).ifPresent(database -> admit(side, database));
        }
    }

    private void admit(Role side, Databases.Admitted database) {
        if (request.version(side) != null) {
            throw new OctaException(
                    database.location() + ": a database has no earlier versions; only a Delta or Iceberg table has");
        }
        if (request.per() != null && request.per() != DataRequest.Per.TABLE) {
            throw new OctaException(
                    database.location() + ": a database has no files or folders; use --per table (per)");
        }
        admitted.put(side, database);
    }

    boolean has(Role side) {
        return admitted.containsKey(side);
    }

    /** A wrong login or name fails here, before the other side is listed. */
    void open(Run run) {
        admitted.forEach((side, database) -> {
            sessions.put(side, database.open(run));
            var _ = named(session(side).catalog());
        });
    }

    DatabaseSession session(Role side) {
        return Objects.requireNonNull(sessions.get(side));
    }

    /** How many tables the patterns left out. */
    long leftOut() {
        return leftOut.size();
    }

    /** Every path by which a side's tables and views could be paired. */
    Set<String> spellings(Role side) {
        return named(session(side).catalog()).entrySet().stream()
                .flatMap(table -> spellings(table.getKey(), table.getValue()))
                .collect(Collectors.toSet());
    }

    /** The tables of two databases. */
    Both<Map<String, TableSide>> tables() {
        Both<Set<String>> stored =
                Both.each(side -> Maps.filterValues(named(session(side).catalog()), table -> !table.derived())
                        .keySet());
        // The new side takes the old side's spellings, and the old side keeps its own.
        Map<String, DatabaseTable> older = snapshot(Role.OLD, stored.newer(), false);
        Map<String, DatabaseTable> newer = snapshot(
                Role.NEW,
                Maps.filterValues(older, table -> !table.relation().derived()).keySet(),
                true);
        String both = session(Role.OLD).location() + " and " + session(Role.NEW).location();
        older.forEach((path, table) -> {
            DatabaseTable other = newer.get(path);
            if (other != null && table.place().equals(other.place())) {
                throw new OctaException(both + " are the same place, and a table cannot vouch for itself");
            }
        });

        return new Both<>(older, newer).map(DatabaseSides::sides);
    }

    /** The tables of one database, beside files whose tables have these paths. */
    Map<String, TableSide> tables(Role side, Set<String> others) {
        return sides(snapshot(side, others, true));
    }

    private static Map<String, TableSide> sides(Map<String, DatabaseTable> tables) {
        return Maps.transformValues(tables, LiveTable::new);
    }

    private Map<String, Relation> named(Catalog catalog) {
        return request.per() == null ? Map.of("", catalog.one(ONE_TABLE)) : catalog.many();
    }

    private Map<String, DatabaseTable> snapshot(Role side, Set<String> others, boolean adopts) {
        DatabaseSession session = session(side);
        Map<Relation, String> paths = new LinkedHashMap<>();
        List<DatabaseTable> tables = session.snapshot(catalog -> {
            paths.clear();
            paths.putAll(chosen(side, named(catalog), others, adopts));
            return List.copyOf(paths.keySet());
        });
        if (tables.isEmpty()) {
            throw new OctaException(session.location() + ": "
                    + (leftOut.isEmpty()
                            ? "this login sees no table there"
                            : "the include and exclude patterns leave no table"));
        }
        return tables.stream()
                .collect(
                        Collectors.toMap(table -> Objects.requireNonNull(paths.get(table.relation())), table -> table));
    }

    /** A view or a partition repeats the rows of tables, so it counts only where the other side has a table for it. */
    private Map<Relation, String> chosen(Role side, Map<String, Relation> named, Set<String> others, boolean adopts) {
        if (request.per() == null) {
            return Map.of(Objects.requireNonNull(named.get("")), "");
        }
        Map<String, String> free =
                new TreeMap<>(ignoreCase ? String.CASE_INSENSITIVE_ORDER : Comparator.<String>naturalOrder());
        others.stream().sorted().filter(path -> !named.containsKey(path)).forEach(path -> free.putIfAbsent(path, path));
        Filter filter = request.filter();
        Map<Relation, String> paths = new LinkedHashMap<>();
        named.forEach((own, table) -> {
            Optional<String> partner = others.contains(own)
                    ? Optional.of(own)
                    : spellings(own, table)
                            .filter(free::containsKey)
                            .findFirst()
                            .map(free::remove);
            String path = adopts ? partner.orElse(own) : own;
            if (table.derived() && partner.isEmpty()) {
                return;
            }
            if (filter.admits(EntryPath.of(path))) {
                paths.put(table, path);
            } else {
                leftOut.add(side.id() + " " + path);
            }
        });
        return paths;
    }

    /** Loaders name a table's folder or file with its schema, or without. */
    private static Stream<String> spellings(String path, Relation table) {
        return Stream.of(path, table.schema() + "/" + table.name(), table.schema() + "." + table.name());
    }

    @Override
    public void close() {
        sessions.values().forEach(DatabaseSession::close);
    }
}
