/**
 * What S3, Azure and GCS have in common: keys as folders, one HTTP stack, checked downloads and the words for a failure.
 * Each service supplies a {@link octa.backend.bucket.Bucket}.
 */
@NullMarked
package octa.backend.bucket;

import org.jspecify.annotations.NullMarked;
