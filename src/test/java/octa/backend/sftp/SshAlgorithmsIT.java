package octa.backend.sftp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.stream.Stream;
import octa.Octa;
import octa.Trees;
import octa.backend.sftp.ssh.SshSettings;
import octa.storage.connection.Connection;
import octa.testing.Access;
import octa.testing.Commands;
import octa.testing.Tools;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Keys and ciphers through the packaged application, whose security providers differ from those of a test. */
class SshAlgorithmsIT {
    private final OpenSsh server = OpenSsh.shared();

    @TempDir
    private Path home;

    @BeforeEach
    void putAFile() throws IOException {
        server.put(
                "algorithms/file",
                Files.readAllBytes(Trees.folder(home.resolve("local"), "file=1").resolve("file")));
    }

    private void assertReads(Access access) throws IOException {
        Octa.Result result = Octa.in(home)
                .with(access.environment().variables())
                .run("--compare-folders", "local", access.location("algorithms"));
        assertThat(result.exit()).as("%s", result).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "sntrup761x25519-sha512@openssh.com, chacha20-poly1305@openssh.com, hmac-sha2-256",
        "curve25519-sha256, aes256-gcm@openssh.com, hmac-sha2-256",
        "ecdh-sha2-nistp384, aes128-ctr, hmac-sha2-512-etm@openssh.com",
        "diffie-hellman-group-exchange-sha256, aes256-ctr, hmac-sha2-256",
        "diffie-hellman-group16-sha512, aes192-ctr, hmac-sha1"
    })
    void aServerMayAllowOnlyOneExchangeAndCipher(String exchange, String cipher, String mac) throws Exception {
        InetSocketAddress strict = server.startAnother(
                "KexAlgorithms %s\nCiphers %s\nMACs %s\n".formatted(exchange, cipher, mac), Map.of());
        assertReads(server.access(strict));
    }

    @ParameterizedTest
    @CsvSource({"ed25519, RFC4716", "ecdsa, RFC4716", "rsa, RFC4716", "ecdsa, PEM", "rsa, PEM"})
    void aLockedKeyOfEachTypeLogsInToAHostOfThatType(String type, String format) throws IOException {
        Path key = Files.copy(server.key(type), home.resolve("key"));
        tool(Map.of(), "ssh-keygen", "-q", "-p", "-a", "2", "-m", format, "-N", OpenSsh.PASSPHRASE, "-f", "key");
        Path knownHosts = Files.writeString(
                home.resolve("known_hosts"),
                OpenSsh.knownAs(server.address()) + " " + server.publicKey("host_" + type));
        Map<Connection.Key, String> settings = Map.of(
                SshSettings.KEY, key.toString(),
                SshSettings.KNOWN_HOSTS, knownHosts.toString(),
                Connection.Key.SECRET_ENV, "PHRASE");
        assertReads(server.saved(server.address(), settings).with("PHRASE", OpenSsh.PASSPHRASE));
    }

    @Test
    void theAgentsCertificateLogsInThroughAJumpHost() throws Exception {
        Access access = server.ambient(server.address()).orElseThrow();
        Path ssh = Path.of(access.variables().get("HOME"), ".ssh");
        Files.delete(ssh.resolve("id_ed25519"));
        InetSocketAddress jump = server.startAnother("", Map.of());
        Files.writeString(
                ssh.resolve("known_hosts"),
                OpenSsh.knownAs(jump) + " " + server.publicKey("host_rsa") + "\n",
                StandardOpenOption.APPEND);
        tool(
                Map.of(),
                "ssh-keygen",
                "-q",
                "-H",
                "-f",
                ssh.resolve("known_hosts").toString());
        Files.writeString(ssh.resolve("config"), """
                Host jump
                  HostName %1$s
                  Port %2$d
                  User %3$s
                Host %1$s
                  ProxyJump jump
                """.formatted(jump.getHostString(), jump.getPort(), OpenSsh.user()));
        tool(Map.of(), "ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "key");
        String authority = server.key("authority").toString();
        tool(Map.of(), "ssh-keygen", "-q", "-s", authority, "-I", "laptop", "-n", OpenSsh.user(), "key.pub");

        Path socket = home.resolve("agent");
        String program = Tools.required("ssh-agent", "install openssh-client").toString();
        Process agent = new ProcessBuilder(program, "-D", "-a", socket.toString()).start();
        try {
            assertThat(agent.inputReader().readLine()).contains(socket.toString());
            Access withAgent = access.with("SSH_AUTH_SOCK", socket.toString());
            tool(withAgent.variables(), "ssh-add", "key");
            assertReads(withAgent);
        } finally {
            agent.destroy();
        }
    }

    private void tool(Map<String, String> variables, String name, String... arguments) {
        String program = Tools.program(name, "install openssh-client").toString();
        Commands.run(
                home,
                variables,
                Stream.concat(Stream.of(program), Stream.of(arguments)).toArray(String[]::new));
    }
}
