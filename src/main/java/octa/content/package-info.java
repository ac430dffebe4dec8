/**
 * Reads whole files: equal-size copies together, and large ones on many threads.
 * Results come back in the order that they were asked for. Comparisons and snapshots share it.
 */
@NullMarked
package octa.content;

import org.jspecify.annotations.NullMarked;
