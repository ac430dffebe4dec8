package octa.backend.s3;

import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** The client of quarkus-amazon-s3, for locations without a saved connection. It is built on first use. */
@Singleton
final class AmbientS3 {
    private final Instance<S3ClientBuilder> builder;
    private final Instance<S3Client> client;

    AmbientS3(Instance<S3ClientBuilder> builder, Instance<S3Client> client) {
        this.builder = builder;
        this.client = client;
    }

    /** The extension builds its client from its builder bean, so octa's proxy, certificates and timeout go there. */
    S3Client client(S3Setup setup) {
        setup.configure(builder.get());
        return client.get();
    }
}
