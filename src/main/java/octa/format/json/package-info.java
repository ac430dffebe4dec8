/** Reads JSON records with Jackson's streaming parser. */
@NullMarked
package octa.format.json;

import org.jspecify.annotations.NullMarked;
