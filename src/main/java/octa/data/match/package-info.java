/** Finds the rows that differ: first by sums of hashes, and then by sorting the rows of the buckets that differ. */
@NullMarked
package octa.data.match;

import org.jspecify.annotations.NullMarked;
