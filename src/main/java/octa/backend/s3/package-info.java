/**
 * Amazon S3 and the servers that speak its protocol, as {@code s3://bucket/prefix}.
 * The AWS SDK's types and exceptions stop here.
 */
@NullMarked
package octa.backend.s3;

import org.jspecify.annotations.NullMarked;
