package octa.backend.sftp.ssh;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import octa.config.Environment;
import octa.storage.connection.Connection;
import org.jspecify.annotations.Nullable;

/**
 * What a login may offer.
 *
 * @param filesNamed true if the user named the key files, and false if they are the usual ones
 * @param filesOnly true to leave out those of the agent's keys that are not among the files
 * @param secret a password if {@code passwordFirst}; otherwise the passphrase, or a password if no key is locked
 */
record SshCredentials(
        @Nullable Path agent,
        List<Path> files,
        List<Path> certificates,
        boolean filesNamed,
        boolean filesOnly,
        @Nullable String secret,
        boolean passwordFirst) {
    private static final List<String> USUAL_KEYS = List.of("~/.ssh/id_ed25519", "~/.ssh/id_ecdsa", "~/.ssh/id_rsa");

    static SshCredentials of(
            Connection saved, SshConfig config, Function<String, Path> expand, Environment environment) {
        Optional<String> secret = saved.secret(environment);
        Optional<String> key = saved.get(SshSettings.KEY);
        String auth =
                saved.get(SshSettings.AUTH).orElse(key.isPresent() ? "key" : secret.isPresent() ? "password" : "any");
        List<String> configured = config.all("identityfile");
        List<Path> files = key.map(file -> List.of(Path.of(file)))
                .orElseGet(() -> (configured.isEmpty() ? USUAL_KEYS : configured)
                        .stream()
                                .map(expand)
                                .filter(file -> Files.exists(file) || Files.exists(Path.of(file + ".pub")))
                                .distinct()
                                .toList());
        List<Path> certificates = Stream.concat(
                        config.all("certificatefile").stream().map(expand),
                        files.stream().map(file -> Path.of(file + "-cert.pub")))
                .filter(Files::exists)
                .toList();
        Path agent = config.get("identityagent")
                .filter(socket -> !socket.endsWith("SSH_AUTH_SOCK"))
                .map(expand)
                .or(() -> environment.get("SSH_AUTH_SOCK").map(Path::of))
                .filter(socket -> !socket.toString().equals("none"))
                .orElse(null);
        boolean agentOnly = auth.equals("agent");
        boolean identitiesOnly = config.get("identitiesonly").orElse("no").equalsIgnoreCase("yes");
        return new SshCredentials(
                agent,
                agentOnly ? List.of() : files,
                certificates,
                key.isPresent() || !configured.isEmpty(),
                !agentOnly && (key.isPresent() || auth.equals("key") || identitiesOnly),
                secret.orElse(null),
                auth.equals("password"));
    }

    /** Leaves out the secret. */
    @Override
    public String toString() {
        return "SshCredentials" + files;
    }
}
