/** Matches the paths of the sides with each other. */
@NullMarked
package octa.compare.pair;

import org.jspecify.annotations.NullMarked;
