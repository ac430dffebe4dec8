/** The standard streams: the result, messages and the progress bar. */
@NullMarked
package octa.cli.terminal;

import org.jspecify.annotations.NullMarked;
