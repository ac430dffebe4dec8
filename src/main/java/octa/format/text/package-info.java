/** Turns a file's bytes into UTF-8 text, and holds one row of it as cells. */
@NullMarked
package octa.format.text;

import org.jspecify.annotations.NullMarked;
