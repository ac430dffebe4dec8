/**
 * Columns and their types, in a model that belongs to no file format.
 * Types print under Arrow's names.
 */
@NullMarked
package octa.schema;

import org.jspecify.annotations.NullMarked;
