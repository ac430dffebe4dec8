/**
 * Reads whole files: equal-size copies in lockstep, large ones on many threads, results in the order asked.
 * Comparisons and snapshots share it.
 */
@NullMarked
package octa.content;

import org.jspecify.annotations.NullMarked;
