/** Saved connections, and which of them a location uses. */
@NullMarked
package octa.storage.connection;

import org.jspecify.annotations.NullMarked;
