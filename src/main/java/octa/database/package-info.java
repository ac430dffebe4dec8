/** Live databases: one connection and one snapshot for each side, and the columns and rows of their tables. */
@NullMarked
package octa.database;

import org.jspecify.annotations.NullMarked;
