/**
 * Avro container files: the columns of the schema in the header.
 * Rows are read a block at a time.
 */
@NullMarked
package octa.format.avro;

import org.jspecify.annotations.NullMarked;
