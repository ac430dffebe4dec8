/**
 * Reads delimited text: finds the delimiter, and splits every line into cells.
 * The header and the types are left to {@code octa.format.text}.
 */
@NullMarked
package octa.format.csv;

import org.jspecify.annotations.NullMarked;
