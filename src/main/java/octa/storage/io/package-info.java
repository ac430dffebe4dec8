/** Streams, files that are read by range or replaced whole, and collections that spill to disk. */
@NullMarked
package octa.storage.io;

import org.jspecify.annotations.NullMarked;
