/** The passes over the rows of one pair of tables: their sums, and if those differ, the rows that may. */
@NullMarked
package octa.data.match;

import org.jspecify.annotations.NullMarked;
