/**
 * Avro container files: the columns of the schema in the header.
 * The data blocks are never read, so their codec does not matter.
 */
@NullMarked
package octa.format.avro;

import org.jspecify.annotations.NullMarked;
