/** Finds columns by path, and matches a file's columns with the expected ones. */
@NullMarked
package octa.drift.column;

import org.jspecify.annotations.NullMarked;
