/** Remembers which files were found to be the same, so that a later run need not read them again. */
@NullMarked
package octa.compare.journal;

import org.jspecify.annotations.NullMarked;
