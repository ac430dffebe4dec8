/** Pairs the columns of two tables, and settles how each is read: from its types, the rules, and what its values show. */
@NullMarked
package octa.data.column;

import org.jspecify.annotations.NullMarked;
