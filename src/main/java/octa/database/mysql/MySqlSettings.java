package octa.database.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import octa.config.Environment;
import octa.database.login.ClientSettings;
import octa.database.login.TlsMode;
import octa.error.OctaException;

/** The variables of the {@code mysql} client, and its options in {@code ~/.my.cnf}, which come first. */
final class MySqlSettings implements ClientSettings {
    private static final Set<String> GROUPS =
            Set.of("[client]", "[mysql]", "[client-server]", "[client-mariadb]", "[mariadb-client]");

    /** A name, and perhaps a value in quotes or up to a comment. */
    private static final Pattern OPTION =
            Pattern.compile("(?:loose[-_])?([\\w-]+)\\s*(?:=\\s*(?:([\"'])(.*)\\2|([^#]*?)))?\\s*(?:#.*)?");

    private static final Map<String, TlsMode> MODES = Map.of(
            "disabled",
            TlsMode.DISABLE,
            "preferred",
            TlsMode.PREFER,
            "required",
            TlsMode.REQUIRE,
            "verify_ca",
            TlsMode.VERIFY_CA,
            "verify_identity",
            TlsMode.VERIFY_FULL);

    private static final Map<String, String> ESCAPES =
            Map.of("b", "\b", "t", "\t", "n", "\n", "r", "\r", "s", " ", "\\", "\\", "\"", "\"", "'", "'");

    private final Environment environment;
    private final Map<String, String> options;

    private MySqlSettings(Environment environment, Map<String, String> options) {
        this.environment = environment;
        this.options = options;
    }

    static MySqlSettings read(Environment environment) {
        Path file = environment.home().resolve(".my.cnf");
        try {
            return new MySqlSettings(
                    environment,
                    Files.isRegularFile(file) ? options(new String(Files.readAllBytes(file), UTF_8)) : Map.of());
        } catch (IOException e) {
            throw new OctaException(file + ": the option file cannot be read", e);
        }
    }

    private static Map<String, String> options(String text) {
        Map<String, String> options = new HashMap<>();
        boolean ours = false;
        for (String line : text.lines().map(String::strip).toList()) {
            Matcher option = OPTION.matcher(line);
            if (line.startsWith("[")) {
                ours = GROUPS.contains(line.substring(0, line.indexOf(']') + 1).toLowerCase(Locale.ROOT));
            } else if (ours && option.matches()) {
                String value =
                        option.group(3) != null ? option.group(3) : Objects.requireNonNullElse(option.group(4), "");
                options.put(
                        option.group(1).replace('_', '-'),
                        Pattern.compile("\\\\(.)")
                                .matcher(value)
                                .replaceAll(escape -> Matcher.quoteReplacement(
                                        ESCAPES.getOrDefault(escape.group(1), escape.group()))));
            }
        }
        return options;
    }

    private Optional<String> option(String name) {
        return Optional.ofNullable(options.get(name)).filter(value -> !value.isEmpty());
    }

    private boolean flag(String name) {
        return !options.getOrDefault(name, "0").matches("(?i)0|off|false");
    }

    @Override
    public Optional<String> user() {
        return option("user");
    }

    @Override
    public Optional<String> port() {
        return option("port").or(() -> environment.get("MYSQL_TCP_PORT"));
    }

    @Override
    public String passwordSources() {
        return "MYSQL_PWD, ~/.my.cnf";
    }

    @Override
    public Optional<Password> password(String host, int port, String database, String user) {
        String meantFor = option("host").or(() -> environment.get("MYSQL_HOST")).orElse(null);
        return option("password").or(() -> environment.get("MYSQL_PWD")).map(text -> new Password(text, meantFor));
    }

    @Override
    public Tls tls() {
        Path caFile = option("ssl-ca").map(Path::of).orElse(null);
        TlsMode implied = flag("ssl-verify-server-cert")
                ? TlsMode.VERIFY_FULL
                : caFile != null ? TlsMode.VERIFY_CA : flag("ssl") ? TlsMode.REQUIRE : TlsMode.PREFER;
        TlsMode mode = option("ssl-mode")
                .map(
                        name -> Optional.ofNullable(MODES.get(name.toLowerCase(Locale.ROOT)))
                                .orElseThrow(
                                        () -> new OctaException(
                                                "ssl-mode in ~/.my.cnf must be DISABLED, PREFERRED, REQUIRED, VERIFY_CA or VERIFY_IDENTITY")))
                .orElse(implied);
        return new Tls(mode, caFile, null, null);
    }
}
