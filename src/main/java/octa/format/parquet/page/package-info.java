/** Checks of a Parquet page before the library decodes it. */
@NullMarked
package octa.format.parquet.page;

import org.jspecify.annotations.NullMarked;
