/**
 * Targets for Jazzer, run by {@code scripts/fuzz}. A target is a class named {@code *Fuzzer} with a static
 * {@code fuzzerTestOneInput(byte[])}, and optionally a static {@code seeds()} that returns valid inputs to start from.
 */
@NullMarked
package octa.fuzz;

import org.jspecify.annotations.NullMarked;
