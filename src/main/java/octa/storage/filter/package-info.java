/** The include and exclude patterns. */
@NullMarked
package octa.storage.filter;

import org.jspecify.annotations.NullMarked;
