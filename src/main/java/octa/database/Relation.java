package octa.database;

/**
 * A table or a view, as the catalog lists it.
 *
 * @param path its name among those of the whole database: bare in the default schema, and else after its schema and a slash
 * @param derived true for what is not the user's own stored table: a view, a partition, or a part of an extension
 * @param searchRank where the server would look for it under its bare name, from 1; 0 if it would not
 */
public record Relation(String schema, String name, String path, boolean derived, int searchRank) {}
