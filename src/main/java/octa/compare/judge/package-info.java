/** Decides whether the copies at one path hold the same bytes. */
@NullMarked
package octa.compare.judge;

import org.jspecify.annotations.NullMarked;
