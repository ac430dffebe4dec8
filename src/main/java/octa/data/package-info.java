/** Answers whether two tables hold the same rows, however they are stored. */
@NullMarked
package octa.data;

import org.jspecify.annotations.NullMarked;
