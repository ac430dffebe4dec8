/**
 * What every file format's reader has in common. Each format has a package of its own below this one.
 * A reader sees only a range-readable file, so it works on every back end.
 */
@NullMarked
package octa.format;

import org.jspecify.annotations.NullMarked;
