/** The request and the result of a drift scan, and the values that its steps share. */
@NullMarked
package octa.drift.model;

import org.jspecify.annotations.NullMarked;
