/** Groups of options that several actions share. */
@NullMarked
package octa.cli.option;

import org.jspecify.annotations.NullMarked;
