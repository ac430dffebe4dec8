/** Writes the DuckDB query that loads a scanned table's files as one table. */
@NullMarked
package octa.report.duckdb;

import org.jspecify.annotations.NullMarked;
