/**
 * Parquet: the columns that pyarrow reads from a file's footer.
 * Row groups are stepped over and never decoded.
 */
@NullMarked
package octa.format.parquet;

import org.jspecify.annotations.NullMarked;
