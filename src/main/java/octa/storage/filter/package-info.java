/** Ways to choose paths: include and exclude patterns, ranges and literal lists. */
@NullMarked
package octa.storage.filter;

import org.jspecify.annotations.NullMarked;
