/**
 * The entry point. It boots Quarkus beside the parsing of the arguments, and owns the process's streams and exit.
 * docs/architecture.md describes the packages below.
 */
@NullMarked
package octa;

import org.jspecify.annotations.NullMarked;
