/** Spark's streaming output, and the table formats that octa recognises but does not read. */
@NullMarked
package octa.table.other;

import org.jspecify.annotations.NullMarked;
