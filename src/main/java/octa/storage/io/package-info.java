/** Streams, files that are read by range, and local files that are replaced whole. */
@NullMarked
package octa.storage.io;

import org.jspecify.annotations.NullMarked;
