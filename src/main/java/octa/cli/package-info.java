/** The command line: the top command, and a class for each action that turns its options into a request. */
@NullMarked
package octa.cli;

import org.jspecify.annotations.NullMarked;
