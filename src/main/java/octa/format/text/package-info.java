/**
 * What the formats that store no schema share: decompressing and decoding text, finding a table's header, and
 * inferring each column's type from all of its values in one pass over their bytes.
 */
@NullMarked
package octa.format.text;

import org.jspecify.annotations.NullMarked;
