/**
 * What the formats that store a schema share: reading a file's ends, decoding numbers, limits and a cache.
 * Nothing here trusts a length that a file declares.
 */
@NullMarked
package octa.format.support;

import org.jspecify.annotations.NullMarked;
