/** The expected columns, and the file that they are saved in. */
@NullMarked
package octa.drift.baseline;

import org.jspecify.annotations.NullMarked;
