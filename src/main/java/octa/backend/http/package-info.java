/** What the back ends that speak HTTP share. */
@NullMarked
package octa.backend.http;

import org.jspecify.annotations.NullMarked;
