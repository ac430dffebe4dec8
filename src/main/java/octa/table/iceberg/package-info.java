/** Apache Iceberg tables, read with iceberg-core over octa's storage. */
@NullMarked
package octa.table.iceberg;

import org.jspecify.annotations.NullMarked;
