/** The request, the rows and the result of a comparison. */
@NullMarked
package octa.compare.model;

import org.jspecify.annotations.NullMarked;
