/** Reads delimited text: finds the dialect, and splits every line into cells. */
@NullMarked
package octa.format.csv;

import org.jspecify.annotations.NullMarked;
