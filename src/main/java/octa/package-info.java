/** The entry point. {@code docs/internals/architecture.md} describes the packages below it. */
@NullMarked
package octa;

import org.jspecify.annotations.NullMarked;
