/**
 * A folder recorded as JSON Lines, to be compared after the folder has changed or gone.
 * A snapshot is whole or it is refused; docs/reference/snapshots.md has the format.
 */
@NullMarked
package octa.manifest.snapshot;

import org.jspecify.annotations.NullMarked;
