/** Delta Lake tables, read with Delta Kernel over octa's storage. */
@NullMarked
package octa.table.delta;

import org.jspecify.annotations.NullMarked;
