package octa.backend.s3;

import java.net.URI;
import java.util.Optional;
import octa.backend.http.Transport;
import octa.storage.connection.WebAddress;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;

/** The SDK's client for one bucket in one region, and the address that the SDK's endpoint rules chose for it. */
final class RegionalClient {
    private final String region;
    private final S3Client sdk;
    private volatile @Nullable DirectReads reads;

    RegionalClient(S3Setup setup, String region) {
        this.region = region;
        this.sdk = setup.client(region, new ListingWatcher(setup.transport()));
    }

    String region() {
        return region;
    }

    S3Client sdk() {
        return sdk;
    }

    /** Empty until a listing has worked. */
    Optional<DirectReads> directReads() {
        return Optional.ofNullable(reads);
    }

    private final class ListingWatcher implements ExecutionInterceptor {
        private final Transport transport;

        ListingWatcher(Transport transport) {
            this.transport = transport;
        }

        @Override
        public void afterExecution(Context.AfterExecution done, ExecutionAttributes attributes) {
            if (done.request() instanceof ListObjectsV2Request) {
                URI url = done.httpRequest().getUri();
                String bucket = url.getScheme() + "://" + url.getRawAuthority() + url.getRawPath();
                reads = new DirectReads(WebAddress.server("the bucket's address", bucket), region, transport);
            }
        }
    }
}
