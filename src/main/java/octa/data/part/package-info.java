/** Opens the files of both tables, and keeps account of whatever is not read. */
@NullMarked
package octa.data.part;

import org.jspecify.annotations.NullMarked;
