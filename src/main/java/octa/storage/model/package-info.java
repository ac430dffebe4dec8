/** The values that every layer of storage shares: locations, paths, entries and failures. */
@NullMarked
package octa.storage.model;

import org.jspecify.annotations.NullMarked;
