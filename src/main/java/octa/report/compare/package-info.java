/** Writes a comparison of folders in each format. */
@NullMarked
package octa.report.compare;

import org.jspecify.annotations.NullMarked;
