/**
 * The command line: arguments in, a request out, and a result on the terminal.
 * Each action is a picocli mixin with its own options; the logic is in the engines.
 */
@NullMarked
package octa.cli;

import org.jspecify.annotations.NullMarked;
