/**
 * Locations, listings and reads, the same for every kind of storage.
 * A back end only lists and reads ranges; order, filters, links, retries and the access policy are handled here, once.
 */
@NullMarked
package octa.storage;

import org.jspecify.annotations.NullMarked;
