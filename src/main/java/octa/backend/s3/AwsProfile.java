package octa.backend.s3;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import octa.config.Environment;
import octa.error.OctaException;
import octa.storage.model.RealPaths;
import software.amazon.awssdk.profiles.ProfileFile;

/** One profile of the AWS credentials and config files, as they were when it was read. */
final class AwsProfile {
    private static final List<String> WAYS_TO_LOG_IN = List.of(
            "aws_access_key_id",
            "aws_secret_access_key",
            "credential_process",
            "role_arn",
            "web_identity_token_file",
            "login_session",
            "sso_session",
            "sso_start_url",
            "sso_account_id");

    private final String name;
    private final Path credentialsFile;
    private final Path configFile;
    private final List<Long> stamp;
    private final ProfileFile files;

    private AwsProfile(String name, Path credentialsFile, Path configFile) {
        this.name = name;
        this.credentialsFile = credentialsFile;
        this.configFile = configFile;
        this.stamp = stamp();
        ProfileFile.Aggregator both = ProfileFile.aggregator();
        read(credentialsFile, "credentials", ProfileFile.Type.CREDENTIALS).ifPresent(both::addFile);
        read(configFile, "config", ProfileFile.Type.CONFIGURATION).ifPresent(both::addFile);
        this.files = both.build();
    }

    static AwsProfile read(String name, Environment environment) {
        return new AwsProfile(
                name,
                locate(environment, "AWS_SHARED_CREDENTIALS_FILE", "credentials"),
                locate(environment, "AWS_CONFIG_FILE", "config"));
    }

    String name() {
        return name;
    }

    ProfileFile files() {
        return files;
    }

    boolean exists() {
        return files.profile(name).isPresent();
    }

    /** False for a profile that only sets a region or the like. */
    boolean hasLogin() {
        return WAYS_TO_LOG_IN.stream().anyMatch(key -> get(key).isPresent());
    }

    Optional<String> get(String key) {
        return files.profile(name).flatMap(profile -> profile.property(key));
    }

    boolean isOutOfDate() {
        return !stamp.equals(stamp());
    }

    AwsProfile readAgain() {
        return new AwsProfile(name, credentialsFile, configFile);
    }

    private List<Long> stamp() {
        File credentials = credentialsFile.toFile();
        File config = configFile.toFile();
        return List.of(credentials.lastModified(), credentials.length(), config.lastModified(), config.length());
    }

    private static Path locate(Environment environment, String variable, String name) {
        return environment
                .get(variable)
                .map(text -> RealPaths.expandHome(text, environment))
                .orElse(environment.home().resolve(".aws").resolve(name));
    }

    private static Optional<ProfileFile> read(Path file, String kind, ProfileFile.Type type) {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            return Optional.empty();
        }
        try {
            return Optional.of(ProfileFile.builder().content(file).type(type).build());
        } catch (RuntimeException e) {
            throw new OctaException(file + ": not a valid AWS " + kind + " file");
        }
    }
}
