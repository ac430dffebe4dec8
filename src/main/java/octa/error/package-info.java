/**
 * The one failure that users see, and how their text is made safe inside it.
 * Every other package may use this one.
 */
@NullMarked
package octa.error;

import org.jspecify.annotations.NullMarked;
