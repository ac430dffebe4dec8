package octa.database;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import octa.database.login.DatabaseLocation;
import octa.error.OctaException;

/** Finds what a location names among a database's tables. Names are matched here, so none of the user's text reaches a statement. */
public record Catalog(DatabaseLocation location, boolean hasSchemas, List<Relation> relations) {
    private static final int NAMES_SHOWN = 5;

    /** Whether the location is a whole database or a schema, and no one table. */
    public boolean namesMany() {
        return location.name() == null || (matches().isEmpty() && namesSchema());
    }

    /** The one table or view that the location names. {@code remedy} is for a location that names many. */
    public Relation one(String remedy) {
        if (namesMany()) {
            throw new OctaException(location + ": it is a " + (location.name() == null ? "database" : "schema")
                    + ", not a table; " + remedy);
        }
        List<Relation> found = matches();
        if (found.size() > 1) {
            throw new OctaException(location + ": two tables have this name; write it with quotes, as in \""
                    + found.getFirst().schema() + "\".\"" + found.getFirst().name() + "\"");
        }
        return found.stream().findFirst().orElseThrow(() -> unknown("table or view"));
    }

    /** The tables and views of the database or schema that the location names, by their paths in it. */
    public Map<String, Relation> many() {
        if (location.name() != null && !namesSchema()) {
            throw matches().isEmpty()
                    ? unknown(hasSchemas ? "schema with a table" : "table")
                    : new OctaException(location + ": it is one table, and --per table (per) takes a "
                            + (hasSchemas ? "database or a schema" : "database"));
        }
        Map<String, Relation> byPath = new TreeMap<>();
        for (Relation relation : relations) {
            String path = location.name() == null ? relation.path() : relation.name();
            if ((location.name() == null || isInSchema(relation)) && byPath.put(path, relation) != null) {
                throw new OctaException(
                        location + ": two tables have the path " + path + "; name one schema at a time");
            }
        }
        return byPath;
    }

    private boolean namesSchema() {
        return hasSchemas && relations.stream().anyMatch(this::isInSchema);
    }

    private boolean isInSchema(Relation relation) {
        return spellings(relation.schema()).anyMatch(schema -> schema.equals(location.name()));
    }

    /** By schema and name, or else by the bare name, as the server would look for it. */
    private List<Relation> matches() {
        String wanted = String.valueOf(location.name());
        List<Relation> qualified = relations.stream()
                .filter(relation -> hasSchemas
                        && spellings(relation.schema())
                                .anyMatch(schema -> wanted.startsWith(schema)
                                        && spellings(relation.name())
                                                .anyMatch(name -> wanted.equals(schema + "." + name)
                                                        || wanted.equals(schema + "/" + name))))
                .toList();
        return !qualified.isEmpty()
                ? qualified
                : relations.stream()
                        .filter(relation -> relation.searchRank() > 0
                                && spellings(relation.name()).anyMatch(wanted::equals))
                        .min(Comparator.comparingInt(Relation::searchRank))
                        .stream()
                        .toList();
    }

    private static Stream<String> spellings(String name) {
        return Stream.of(name, '"' + name.replace("\"", "\"\"") + '"');
    }

    private OctaException unknown(String what) {
        List<String> all = relations.stream().map(this::label).sorted().toList();
        Optional<String> near = relations.stream()
                .filter(relation -> label(relation).equalsIgnoreCase(location.name())
                        || relation.name().equalsIgnoreCase(location.name()))
                .map(this::label)
                .findFirst();
        String known = all.isEmpty()
                ? "this login sees none there"
                : "it has " + all.stream().limit(NAMES_SHOWN).collect(Collectors.joining(", "))
                        + (all.size() > NAMES_SHOWN ? " and " + (all.size() - NAMES_SHOWN) + " more" : "");
        return new OctaException(location + ": " + location.database() + " has no " + what + " of this name; "
                + near.map(name -> "did you mean " + name + "?").orElse(known));
    }

    private String label(Relation relation) {
        return hasSchemas ? relation.schema() + "." + relation.name() : relation.name();
    }
}
