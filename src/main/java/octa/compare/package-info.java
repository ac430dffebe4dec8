/**
 * Lists the folders, pairs their files by path, and judges each path.
 * It never says same or missing unless it knows.
 */
@NullMarked
package octa.compare;

import org.jspecify.annotations.NullMarked;
