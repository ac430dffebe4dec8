/** What a listing takes in, and what it gives. */
@NullMarked
package octa.storage.listing;

import org.jspecify.annotations.NullMarked;
