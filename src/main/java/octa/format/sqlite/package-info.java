/**
 * SQLite databases: the declared columns of the first table created, typed by affinity.
 * The database's folder is never written to.
 */
@NullMarked
package octa.format.sqlite;

import org.jspecify.annotations.NullMarked;
