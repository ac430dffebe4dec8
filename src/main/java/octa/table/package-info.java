/** Decides which files make up a table: those of a plain folder, or the live ones of a Delta or Iceberg table. */
@NullMarked
package octa.table;

import org.jspecify.annotations.NullMarked;
