/**
 * Google Cloud Storage, as {@code gs://bucket/prefix}.
 * Google's types and exceptions stop here.
 */
@NullMarked
package octa.backend.gcs;

import org.jspecify.annotations.NullMarked;
