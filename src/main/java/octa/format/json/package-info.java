/**
 * Reads an array of JSON objects, or a run of them, with Jackson's streaming parser.
 * The types are left to {@code octa.format.text}.
 */
@NullMarked
package octa.format.json;

import org.jspecify.annotations.NullMarked;
