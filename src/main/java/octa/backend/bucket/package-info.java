/**
 * What S3, Azure and GCS have in common: keys seen as folders, and stored checksums.
 * Each service supplies a {@link octa.backend.bucket.Bucket}.
 */
@NullMarked
package octa.backend.bucket;

import org.jspecify.annotations.NullMarked;
