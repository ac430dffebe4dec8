/** Decides when two cells are equal, by writing each row as bytes that are equal exactly for equal rows. */
@NullMarked
package octa.data.cell;

import org.jspecify.annotations.NullMarked;
