/**
 * Folders on this machine's disks, through NIO.
 * A name that is not UTF-8 keeps its bytes, and is read through the path that listed it.
 */
@NullMarked
package octa.backend.local;

import org.jspecify.annotations.NullMarked;
