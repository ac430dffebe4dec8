/** Opens and lists the things that are compared. */
@NullMarked
package octa.compare.side;

import org.jspecify.annotations.NullMarked;
