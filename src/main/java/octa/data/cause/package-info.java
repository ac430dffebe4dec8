/** Says why cells differ. Each pattern is shown every changed pair of cells, and keeps counts. */
@NullMarked
package octa.data.cause;

import org.jspecify.annotations.NullMarked;
