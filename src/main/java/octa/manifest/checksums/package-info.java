/** Checksum lists, as {@code sha256sum} and its relatives write them. */
@NullMarked
package octa.manifest.checksums;

import org.jspecify.annotations.NullMarked;
