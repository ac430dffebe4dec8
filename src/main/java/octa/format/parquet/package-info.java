/**
 * Parquet: the columns that pyarrow reads from a file's footer.
 * Rows are read a page at a time.
 */
@NullMarked
package octa.format.parquet;

import org.jspecify.annotations.NullMarked;
