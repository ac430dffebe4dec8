/** Lists a folder and reads the columns of its files. */
@NullMarked
package octa.drift.scan;

import org.jspecify.annotations.NullMarked;
