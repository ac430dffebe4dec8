/** Repeats a request after a transient error, waits out an outage, and resumes a read where it stopped. */
@NullMarked
package octa.storage.retry;

import org.jspecify.annotations.NullMarked;
