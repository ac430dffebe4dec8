/** What a back end implements. */
@NullMarked
package octa.storage.spi;

import org.jspecify.annotations.NullMarked;
