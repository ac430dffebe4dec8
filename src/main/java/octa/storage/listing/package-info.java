/** Walks folders and scans buckets into listings that are filtered, sorted and of any size. */
@NullMarked
package octa.storage.listing;

import org.jspecify.annotations.NullMarked;
