/** Splits a comparison into ranges of paths that run anywhere, and merges their results into that of one run. */
@NullMarked
package octa.shard;

import org.jspecify.annotations.NullMarked;
