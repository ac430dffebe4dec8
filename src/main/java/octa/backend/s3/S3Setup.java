package octa.backend.s3;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import octa.backend.http.Transport;
import octa.config.Environment;
import octa.config.Settings;
import octa.error.OctaException;
import octa.storage.connection.Connection;
import octa.storage.connection.WebAddress;
import octa.storage.model.StorageException;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** Server, region and credentials: each from the connection, else the environment, else the AWS profile. */
final class S3Setup {
    static final String REGION_NAME = "[A-Za-z0-9_-]{1,63}";

    private final Connection connection;
    private final Environment environment;
    private final ProfileFile profiles;
    private final String profileName;
    private final Optional<WebAddress> endpoint;
    private final String region;
    private final AwsCredentialsProvider credentials;
    private final Transport transport;

    S3Setup(Connection connection, Environment environment, Settings.Network network) {
        this.connection = connection;
        this.environment = environment;
        this.profiles = readProfiles(environment);
        this.profileName = connection
                .get(S3Backend.PROFILE)
                .or(() -> environment.get("AWS_PROFILE"))
                .orElse("default");
        this.endpoint = WebAddress.endpoint(connection).or(this::ambientEndpoint);
        this.region = connection
                .get(S3Backend.REGION)
                .or(() -> environment.get("AWS_REGION"))
                .or(() -> environment.get("AWS_DEFAULT_REGION"))
                .or(() -> fromProfile("region"))
                .orElse("us-east-1");
        if (!region.matches(REGION_NAME)) {
            throw new OctaException(region + ": not the name of an S3 region, such as eu-west-1");
        }
        this.credentials = chooseCredentials();
        this.transport = new Transport(
                environment,
                network.timeout(),
                connection
                        .get(Connection.Key.CA_FILE)
                        .or(() -> environment.get("AWS_CA_BUNDLE"))
                        .or(() -> fromProfile("ca_bundle"))
                        // A bundle of all public authorities takes a while to read.
                        .filter(_ -> endpoint.map(WebAddress::secure).orElse(true)));
        transport.checkRoute(endpoint.orElseGet(() -> WebAddress.server("S3", "https://s3.amazonaws.com")));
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

    AwsCredentials credentials() throws StorageException {
        try {
            return credentials.resolveCredentials();
        } catch (RuntimeException e) {
            // The SDK's account may quote what a credential_process printed.
            throw new StorageException(
                    StorageException.Code.LOGIN_REFUSED,
                    profiles.profile(profileName).isPresent()
                            ? "the AWS profile " + profileName + " gave no credentials; check it, or run aws sso login"
                            : "no AWS credentials were found; set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY or "
                                    + "AWS_PROFILE, or save a connection (anonymous=true for a public bucket)");
        }
    }

    S3Client client(String inRegion, ExecutionInterceptor watcher) {
        S3ClientBuilder builder = S3Client.builder()
                .region(Region.of(inRegion))
                .credentialsProvider(credentials)
                .forcePathStyle(
                        connection.get(S3Backend.FORCE_PATH_STYLE).isPresent()
                                ? connection.flag(S3Backend.FORCE_PATH_STYLE)
                                : endpoint.isPresent())
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .httpClient(UrlConnectionHttpClient.create(url -> {
                    try {
                        return transport.open(url.toURL());
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                }))
                .overrideConfiguration(settings -> settings.retryStrategy(AwsRetryStrategy.doNotRetry())
                        .addExecutionInterceptor(watcher)
                        .defaultProfileFile(profiles)
                        .defaultProfileName(profileName));
        endpoint.ifPresent(server -> builder.endpointOverride(server.url()));
        return builder.build();
    }

    private Optional<WebAddress> ambientEndpoint() {
        if (environment
                .get("AWS_IGNORE_CONFIGURED_ENDPOINT_URLS")
                .filter("true"::equalsIgnoreCase)
                .isPresent()) {
            return Optional.empty();
        }
        return endpointIn("AWS_ENDPOINT_URL_S3")
                .or(() -> endpointIn("AWS_ENDPOINT_URL"))
                .or(() -> fromProfile("services")
                        .flatMap(name -> profiles.getSection("services", name))
                        .flatMap(services -> services.property("s3.endpoint_url"))
                        .or(() -> fromProfile("endpoint_url"))
                        .map(text -> WebAddress.server("endpoint_url of the AWS profile " + profileName, text)));
    }

    private Optional<WebAddress> endpointIn(String variable) {
        return environment.get(variable).map(text -> WebAddress.server(variable, text));
    }

    private Optional<String> fromProfile(String property) {
        return profiles.profile(profileName).flatMap(profile -> profile.property(property));
    }

    private AwsCredentialsProvider chooseCredentials() {
        if (connection.flag(Connection.Key.ANONYMOUS)) {
            return AnonymousCredentialsProvider.create();
        }
        Optional<String> secret = connection.secret(environment);
        if (secret.isPresent()) {
            String[] parts = secret.get().split(":", 3);
            if (parts.length < 2 || parts[0].isBlank() || parts[1].isBlank()) {
                throw new OctaException("connection " + connection.name() + ": its secret is not ID:SECRET[:TOKEN]");
            }
            return keys(parts[0], parts[1], parts.length > 2 ? parts[2] : "");
        }
        Optional<String> id = environment.get("AWS_ACCESS_KEY_ID");
        Optional<String> key = environment.get("AWS_SECRET_ACCESS_KEY");
        boolean ownProfile = connection.get(S3Backend.PROFILE).isPresent();
        if (!ownProfile && id.isPresent() && key.isPresent()) {
            return keys(
                    id.get(), key.get(), environment.get("AWS_SESSION_TOKEN").orElse(""));
        }
        // A misspelled profile must not fall through to another identity.
        if (!profileName.equals("default") && profiles.profile(profileName).isEmpty()) {
            throw new OctaException("the AWS profile " + profileName + " does not exist");
        }
        return ownProfile
                ? ProfileCredentialsProvider.builder()
                        .profileFile(profiles)
                        .profileName(profileName)
                        .build()
                : DefaultCredentialsProvider.builder()
                        .profileFile(profiles)
                        .profileName(profileName)
                        .build();
    }

    private static AwsCredentialsProvider keys(String id, String key, String token) {
        if ((id.strip() + key.strip() + token.strip()).chars().anyMatch(Character::isISOControl)) {
            throw new OctaException("the S3 credentials hold a line break or another control character");
        }
        return StaticCredentialsProvider.create(
                token.isBlank()
                        ? AwsBasicCredentials.create(id.strip(), key.strip())
                        : AwsSessionCredentials.create(id.strip(), key.strip(), token.strip()));
    }

    private static ProfileFile readProfiles(Environment environment) {
        ProfileFile.Aggregator all = ProfileFile.aggregator();
        read(environment, "AWS_SHARED_CREDENTIALS_FILE", "credentials", ProfileFile.Type.CREDENTIALS)
                .ifPresent(all::addFile);
        read(environment, "AWS_CONFIG_FILE", "config", ProfileFile.Type.CONFIGURATION)
                .ifPresent(all::addFile);
        return all.build();
    }

    private static Optional<ProfileFile> read(
            Environment environment, String variable, String name, ProfileFile.Type type) {
        Path file = environment
                .get(variable)
                .map(text -> text.startsWith("~/") ? environment.home().resolve(text.substring(2)) : Path.of(text))
                .orElse(environment.home().resolve(".aws").resolve(name));
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            return Optional.empty();
        }
        try {
            return Optional.of(ProfileFile.builder().content(file).type(type).build());
        } catch (RuntimeException e) {
            throw new OctaException(file + ": not a valid AWS " + name + " file");
        }
    }
}
