/**
 * BLAKE3, as subtrees that can be hashed apart and joined, so that one file uses every core.
 * It is octa's own because the Java libraries are many times too slow: docs/internals/performance.md has the figures.
 */
@NullMarked
package octa.hash;

import org.jspecify.annotations.NullMarked;
