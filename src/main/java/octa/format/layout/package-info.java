/** Finds the table among the rows of a delimited file or a sheet: its header, its data and its footer. */
@NullMarked
package octa.format.layout;

import org.jspecify.annotations.NullMarked;
