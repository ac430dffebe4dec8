/**
 * ORC: the columns that pyarrow reads from a file's footer, and its rows. orc-core decodes the runs of numbers and bits,
 * from streams that octa fetches and decompresses a chunk at a time.
 */
@NullMarked
package octa.format.orc;

import org.jspecify.annotations.NullMarked;
