/** The request and the result of a comparison of data. */
@NullMarked
package octa.data.model;

import org.jspecify.annotations.NullMarked;
