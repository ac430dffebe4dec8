/** Writes the result of a comparison of data. */
@NullMarked
package octa.report.data;

import org.jspecify.annotations.NullMarked;
