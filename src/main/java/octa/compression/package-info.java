/** Compressed streams and zip archives, for every reader that meets one. */
@NullMarked
package octa.compression;

import org.jspecify.annotations.NullMarked;
