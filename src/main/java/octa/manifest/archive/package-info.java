/** Zip and tar archives, whose members are hashed in one pass over the file. */
@NullMarked
package octa.manifest.archive;

import org.jspecify.annotations.NullMarked;
