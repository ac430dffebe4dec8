package octa.backend.s3;

import java.util.Optional;
import octa.backend.http.HttpFailures;
import octa.backend.http.Transport;
import octa.config.Environment;
import octa.error.OctaException;
import octa.storage.connection.Connection;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.ContainerCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.WebIdentityTokenFileCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkServiceException;

/**
 * Who octa is to S3. The first source that is set up is the only one asked, because the SDK's own chain would go on from
 * one that fails to the machine's role.
 */
final class S3Credentials {
    private final Environment environment;
    private final Transport transport;
    private final boolean ownProfile;
    private final @Nullable AwsCredentials keys;
    private AwsProfile profile;
    private @Nullable Source source;

    private record Source(AwsCredentialsProvider provider, String failure) {}

    S3Credentials(Connection connection, Environment environment, AwsProfile profile, Transport transport) {
        this.environment = environment;
        this.transport = transport;
        this.profile = profile;
        this.ownProfile = connection.has(S3Backend.PROFILE);
        this.keys = fixedKeys(connection).orElse(null);
        if (keys == null && !profile.name().equals("default") && !profile.exists()) {
            throw new OctaException("the AWS profile " + profile.name() + " does not exist");
        }
    }

    /** Equal only for logins that are known to be one user. It holds no secret, and takes no request. */
    synchronized String user() {
        if (keys != null) {
            return keys.accessKeyId() == null ? "anonymous" : "key " + keys.accessKeyId();
        }
        return profile.get("aws_access_key_id").map(id -> "key " + id).orElse("profile " + profile.name());
    }

    AwsCredentials get() throws StorageException {
        return keys != null ? keys : resolve();
    }

    /** One at a time, so that many requests that start together cause one login. */
    private synchronized AwsCredentials resolve() throws StorageException {
        takeRenewedProfile();
        Source current = source != null ? source : AwsLoginHttp.using(transport, this::choose);
        try {
            AwsCredentials found = AwsLoginHttp.using(transport, current.provider()::resolveCredentials);
            source = current;
            return found;
        } catch (RuntimeException e) {
            // Start afresh next time, since the user may log in meanwhile.
            source = null;
            if (e instanceof SdkServiceException answer
                    && (answer.statusCode() >= 500 || answer.isThrottlingException())) {
                throw HttpFailures.ofStatus(503, null);
            }
            throw HttpFailures.ofLogin(e, current.failure());
        }
    }

    /** Tools renew short-lived keys by rewriting the files. One that is half written is passed over. */
    private void takeRenewedProfile() {
        if (profile.isOutOfDate()) {
            try {
                AwsProfile renewed = profile.readAgain();
                if (renewed.hasLogin() || !profile.hasLogin()) {
                    profile = renewed;
                    source = null;
                }
            } catch (OctaException halfWritten) {
                // The next request reads it again.
            }
        }
    }

    private Source choose() {
        if (!ownProfile && isSet("AWS_WEB_IDENTITY_TOKEN_FILE") && isSet("AWS_ROLE_ARN")) {
            return new Source(
                    WebIdentityTokenFileCredentialsProvider.create(),
                    "the token in AWS_WEB_IDENTITY_TOKEN_FILE gave no credentials for AWS_ROLE_ARN");
        }
        if (ownProfile || profile.hasLogin()) {
            return new Source(
                    ProfileCredentialsProvider.builder()
                            .profileFile(profile.files())
                            .profileName(profile.name())
                            .build(),
                    profileFailure());
        }
        if (isSet("AWS_CONTAINER_CREDENTIALS_RELATIVE_URI") || isSet("AWS_CONTAINER_CREDENTIALS_FULL_URI")) {
            return new Source(
                    ContainerCredentialsProvider.builder().build(), "the container's role gave no credentials");
        }
        return new Source(
                DefaultCredentialsProvider.builder()
                        .profileFile(profile.files())
                        .profileName(profile.name())
                        .build(),
                profile.exists()
                        ? profileFailure()
                        : "no AWS credentials were found; set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY or "
                                + "AWS_PROFILE, or save a connection (anonymous=true for a public bucket)");
    }

    private String profileFailure() {
        return "the AWS profile " + profile.name() + " gave no credentials; check it, or run "
                + (profile.get("login_session").isPresent() ? "aws login" : "aws sso login");
    }

    private boolean isSet(String variable) {
        return environment.get(variable).isPresent();
    }

    private Optional<AwsCredentials> fixedKeys(Connection connection) {
        if (connection.flag(Connection.Key.ANONYMOUS)) {
            return Optional.of(AnonymousCredentialsProvider.create().resolveCredentials());
        }
        Optional<String> secret = connection.secret(environment);
        if (secret.isPresent()) {
            String[] parts = secret.get().split(":", 3);
            if (parts.length < 2 || parts[0].isBlank() || parts[1].isBlank()) {
                throw new OctaException("connection " + connection.name() + ": its secret is not ID:SECRET[:TOKEN]");
            }
            return Optional.of(keys(parts[0], parts[1], parts.length > 2 ? parts[2] : ""));
        }
        Optional<String> id = environment.get("AWS_ACCESS_KEY_ID");
        Optional<String> key = environment.get("AWS_SECRET_ACCESS_KEY");
        return ownProfile || id.isEmpty() || key.isEmpty()
                ? Optional.empty()
                : Optional.of(keys(
                        id.get(),
                        key.get(),
                        environment.get("AWS_SESSION_TOKEN").orElse("")));
    }

    private static AwsCredentials keys(String id, String key, String token) {
        if ((id.strip() + key.strip() + token.strip()).chars().anyMatch(Character::isISOControl)) {
            throw new OctaException("the S3 credentials hold a line break or another control character");
        }
        return token.isBlank()
                ? AwsBasicCredentials.create(id.strip(), key.strip())
                : AwsSessionCredentials.create(id.strip(), key.strip(), token.strip());
    }
}
