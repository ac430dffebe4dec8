/** Sorts files into variants with equal columns. */
@NullMarked
package octa.drift.group;

import org.jspecify.annotations.NullMarked;
