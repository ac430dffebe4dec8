package octa.backend.s3;

import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import octa.backend.http.Transport;
import octa.config.Environment;
import octa.error.OctaException;
import octa.storage.connection.Connection;
import octa.storage.connection.WebAddress;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.endpoints.Endpoint;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.S3Configuration;
import software.amazon.awssdk.services.s3.endpoints.S3EndpointProvider;

/** The server, region and client of one connection. Each setting comes from it, else the environment, else the profile. */
final class S3Setup {
    static final String REGION_NAME = "[A-Za-z0-9_-]{1,63}";

    private final Connection connection;
    private final Environment environment;
    private final @Nullable AmbientS3 ambient;
    private final AwsProfile profile;
    private final Optional<WebAddress> endpoint;
    private final String region;
    private final S3Credentials credentials;
    private final Transport transport;
    private @Nullable S3Client client;

    /** Without {@code ambient}, the client is built here. */
    S3Setup(Connection connection, Environment environment, Duration timeout, @Nullable AmbientS3 ambient) {
        this.connection = connection;
        this.environment = environment;
        this.ambient = ambient;
        this.profile = AwsProfile.read(
                connection
                        .get(S3Backend.PROFILE)
                        .or(() -> environment.get("AWS_PROFILE"))
                        .orElse("default"),
                environment);
        this.endpoint = WebAddress.endpoint(connection).or(this::ambientEndpoint);
        this.region = connection
                .get(S3Backend.REGION)
                .or(() -> environment.get("AWS_REGION"))
                .or(() -> environment.get("AWS_DEFAULT_REGION"))
                .or(() -> profile.get("region"))
                .orElse("us-east-1");
        if (!region.matches(REGION_NAME)) {
            throw new OctaException(region + ": not the name of an S3 region, such as eu-west-1");
        }
        Optional<String> caFile = connection.get(Connection.Key.CA_FILE);
        Optional<String> bundle = setting("ca_bundle");
        this.credentials = new S3Credentials(
                connection,
                environment,
                profile,
                Transport.forLogins(
                        Stream.concat(caFile.stream(), bundle.stream()).toList(), environment, timeout));
        this.transport = Transport.to(
                endpoint.orElseGet(() -> WebAddress.server("S3", "https://s3.amazonaws.com")),
                caFile.or(() -> bundle),
                environment,
                timeout);
    }

    Optional<WebAddress> endpoint() {
        return endpoint;
    }

    /** The first guess. The server corrects it. */
    String region() {
        return region;
    }

    Transport transport() {
        return transport;
    }

    S3Credentials credentials() {
        return credentials;
    }

    boolean requesterPays() {
        return connection.flag(S3Backend.REQUESTER_PAYS);
    }

    /** It takes long to build, so that is left to the first request, which runs beside other folders' listings. */
    synchronized S3Client client() {
        if (client == null) {
            client = ambient != null
                    ? ambient.client(this)
                    : configure(S3Client.builder()).build();
        }
        return client;
    }

    S3ClientBuilder configure(S3ClientBuilder builder) {
        endpoint.ifPresent(server -> builder.endpointOverride(server.url()));
        return builder.region(Region.of(region))
                .credentialsProvider(this::uncheckedCredentials)
                .serviceConfiguration(S3Configuration.builder()
                        .pathStyleAccessEnabled(isPathStyle())
                        .build())
                .fipsEnabled(isOn("use_fips_endpoint"))
                .dualstackEnabled(isOn("use_dualstack_endpoint"))
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .httpClientBuilder(new AwsLoginHttp.Over(transport))
                .overrideConfiguration(settings -> settings.retryStrategy(AwsRetryStrategy.doNotRetry())
                        .addExecutionInterceptor(new ListingXml.Interceptor())
                        .defaultProfileFile(profile.files())
                        .defaultProfileName(profile.name()));
    }

    /** Where the SDK's rules put a bucket, and how its requests are signed. */
    Endpoint locate(String bucket, String inRegion) {
        return S3EndpointProvider.defaultProvider()
                .resolveEndpoint(rules -> rules.bucket(bucket)
                        .region(Region.of(inRegion))
                        .endpoint(endpoint.map(WebAddress::toString).orElse(null))
                        .forcePathStyle(isPathStyle())
                        .useFips(isOn("use_fips_endpoint"))
                        .useDualStack(isOn("use_dualstack_endpoint"))
                        .useGlobalEndpoint(
                                !setting("s3_us_east_1_regional_endpoint").equals(Optional.of("regional"))))
                .join();
    }

    private AwsCredentials uncheckedCredentials() {
        try {
            return credentials.get();
        } catch (StorageException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean isPathStyle() {
        return connection.has(S3Backend.FORCE_PATH_STYLE)
                ? connection.flag(S3Backend.FORCE_PATH_STYLE)
                : endpoint.isPresent();
    }

    private Optional<WebAddress> ambientEndpoint() {
        if (isOn("ignore_configured_endpoint_urls")) {
            return Optional.empty();
        }
        return endpointIn("AWS_ENDPOINT_URL_S3")
                .or(() -> endpointIn("AWS_ENDPOINT_URL"))
                .or(() -> profile.get("services")
                        .flatMap(name -> profile.files().getSection("services", name))
                        .flatMap(services -> services.property("s3.endpoint_url"))
                        .or(() -> profile.get("endpoint_url"))
                        .map(text -> WebAddress.server("endpoint_url of the AWS profile " + profile.name(), text)));
    }

    private Optional<WebAddress> endpointIn(String variable) {
        return environment.get(variable).map(text -> WebAddress.server(variable, text));
    }

    /** The variable {@code AWS_KEY}, else the profile's {@code key}. */
    private Optional<String> setting(String key) {
        return environment.get("AWS_" + key.toUpperCase(Locale.ROOT)).or(() -> profile.get(key));
    }

    private boolean isOn(String key) {
        return setting(key).filter("true"::equalsIgnoreCase).isPresent();
    }
}
