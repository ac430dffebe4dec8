/** Writes a drift result in each format. */
@NullMarked
package octa.report.drift;

import org.jspecify.annotations.NullMarked;
