/** Infers each column's type from all of its values, in one pass over their bytes. */
@NullMarked
package octa.format.infer;

import org.jspecify.annotations.NullMarked;
