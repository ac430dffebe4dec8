/**
 * What one call carries from start to end: cancellation, progress, warnings and its threads.
 * The I/O permits here are shared by every call in the process.
 */
@NullMarked
package octa.run;

import org.jspecify.annotations.NullMarked;
