/**
 * Arrow IPC files and streams, and Feather version 1.
 * Parquet uses the schema decoder too, for the Arrow schema that a footer can carry.
 */
@NullMarked
package octa.format.arrow;

import org.jspecify.annotations.NullMarked;
