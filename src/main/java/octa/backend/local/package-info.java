/**
 * Folders on this machine's disks, through NIO and, for many files on Linux, through the system's own calls.
 * A name that is not UTF-8 keeps its bytes.
 */
@NullMarked
package octa.backend.local;

import org.jspecify.annotations.NullMarked;
