/** Repeats a request after a transient error, and resumes a read where it stopped. */
@NullMarked
package octa.storage.retry;

import org.jspecify.annotations.NullMarked;
