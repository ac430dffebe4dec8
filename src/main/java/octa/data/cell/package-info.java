/** Cells in one canonical form, whatever their files: in columns to be hashed, and in bytes to be kept. */
@NullMarked
package octa.data.cell;

import org.jspecify.annotations.NullMarked;
