package octa.database.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import octa.config.Environment;
import octa.database.login.ClientSettings;
import octa.database.login.TlsMode;
import octa.error.OctaException;
import octa.run.Run;

/** The variables and files of {@code psql}. The driver reads none of the variables, and its password file is not under {@code HOME}. */
record LibpqSettings(Environment environment, Run run) implements ClientSettings {
    private static final String FIELD = "((?:\\\\.|[^:\\\\])*+)";
    private static final Pattern PASSWORD_LINE = Pattern.compile((FIELD + ":").repeat(4) + "((?:\\\\.?|[^:\\\\])*+).*");

    @Override
    public Optional<String> user() {
        return environment.get("PGUSER");
    }

    @Override
    public Optional<String> port() {
        return environment.get("PGPORT");
    }

    @Override
    public String passwordSources() {
        return "PGPASSWORD, ~/.pgpass";
    }

    @Override
    public Optional<Password> password(String host, int port, String database, String user) {
        return environment
                .get("PGPASSWORD")
                .map(text -> new Password(text, environment.get("PGHOST").orElse(null)))
                .or(() -> fromFile(List.of(host, Integer.toString(port), database, user)));
    }

    private Optional<Password> fromFile(List<String> wanted) {
        Path file = environment
                .get("PGPASSFILE")
                .map(Path::of)
                .orElseGet(() -> windowsFolder()
                        .map(folder -> folder.resolve("pgpass.conf"))
                        .orElse(environment.home().resolve(".pgpass")));
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        }
        try {
            var access = Files.getFileAttributeView(file, PosixFileAttributeView.class);
            if (access != null
                    && access.readAttributes().permissions().stream()
                            .anyMatch(allowed -> !allowed.name().startsWith("OWNER"))) {
                run.warn(
                        "password-file-ignored",
                        file + " is open to other users, so it is ignored, as psql ignores it; chmod 600 mends that");
                return Optional.empty();
            }
            return new String(Files.readAllBytes(file), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(PASSWORD_LINE::matcher)
                    .filter(line -> line.matches()
                            && IntStream.range(0, wanted.size())
                                    .allMatch(field -> line.group(field + 1).equals("*")
                                            || unescaped(line.group(field + 1)).equals(wanted.get(field))))
                    .findFirst()
                    .map(line -> new Password(
                            unescaped(line.group(5)),
                            line.group(1).equals("*")
                                    ? environment.get("PGHOST").orElse(null)
                                    : wanted.getFirst()));
        } catch (IOException e) {
            throw new OctaException(file + ": the password file cannot be read", e);
        }
    }

    private static String unescaped(String field) {
        return field.replaceAll("\\\\(.)", "$1");
    }

    @Override
    public Tls tls() {
        boolean system =
                environment.get("PGSSLROOTCERT").filter("system"::equals).isPresent();
        TlsMode mode = environment
                .get("PGSSLMODE")
                .map(name ->
                        TlsMode.named(name).orElseThrow(() -> new OctaException("PGSSLMODE must be " + TlsMode.NAMES)))
                .orElse(system ? TlsMode.VERIFY_FULL : TlsMode.PREFER);
        if (system && mode != TlsMode.VERIFY_FULL) {
            throw new OctaException("PGSSLROOTCERT=system goes only with PGSSLMODE=verify-full");
        }
        Path root = system ? null : file("PGSSLROOTCERT", "root.crt");
        Path certificate = file("PGSSLCERT", "postgresql.crt");
        boolean hasCertificate = Files.exists(certificate);
        return new Tls(
                mode == TlsMode.REQUIRE && root != null && Files.exists(root) ? TlsMode.VERIFY_CA : mode,
                root,
                hasCertificate ? certificate : null,
                hasCertificate ? file("PGSSLKEY", "postgresql.key") : null);
    }

    private Path file(String variable, String name) {
        return environment
                .get(variable)
                .map(Path::of)
                .orElseGet(() -> windowsFolder()
                        .orElse(environment.home().resolve(".postgresql"))
                        .resolve(name));
    }

    private Optional<Path> windowsFolder() {
        return environment.get("APPDATA").map(folder -> Path.of(folder, "postgresql"));
    }
}
