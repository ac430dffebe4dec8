/**
 * ORC: the columns that pyarrow reads from a file's footer, under every compression.
 * Stripes and their statistics are never read.
 */
@NullMarked
package octa.format.orc;

import org.jspecify.annotations.NullMarked;
