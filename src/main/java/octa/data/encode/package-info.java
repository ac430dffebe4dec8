/** Turns a part's batches into canonical cells, by the settled readings, and notes what the values show. */
@NullMarked
package octa.data.encode;

import org.jspecify.annotations.NullMarked;
