/** Says how each variant departs from the expected columns. */
@NullMarked
package octa.drift.explain;

import org.jspecify.annotations.NullMarked;
