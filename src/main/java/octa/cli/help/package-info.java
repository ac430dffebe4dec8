/** The help, the man page and the completions, all made from the picocli model. */
@NullMarked
package octa.cli.help;

import org.jspecify.annotations.NullMarked;
