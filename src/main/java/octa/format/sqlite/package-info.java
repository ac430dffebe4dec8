/**
 * SQLite databases: the columns and rows of the first table created, or of the one that {@code --sheet} names.
 * The database's folder is never written to.
 */
@NullMarked
package octa.format.sqlite;

import org.jspecify.annotations.NullMarked;
