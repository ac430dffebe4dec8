package octa.backend.sftp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import octa.backend.BackendContract;
import octa.backend.sftp.ssh.SshSettings;
import octa.config.Environment;
import octa.config.TestSettings;
import octa.run.Run;
import octa.storage.TestStorage;
import octa.storage.connection.Connection;
import octa.testing.Access;
import octa.testing.Commands;
import octa.testing.Tools;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.config.keys.PublicKeyEntryResolver;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SshLoginIT {
    private final OpenSsh server = OpenSsh.shared();
    private final String knownAs = OpenSsh.knownAs(server.address());
    private final Path home = server.home(server.address());
    private final Path ssh = home.resolve(".ssh");
    private final Path knownHosts = ssh.resolve("known_hosts");
    private final Access ambient =
            server.ambient(server.address()).orElseThrow().with("HOME", home.toString());

    @BeforeEach
    void putAFile() throws IOException {
        server.put("login/file", new byte[1]);
    }

    private static List<String> list(Access access) throws IOException {
        Environment environment = access.environment();
        return BackendContract.names(
                TestStorage.of(environment, new SftpBackend(TestSettings.load(environment), environment))
                        .open(access.location("login"), TestStorage.ANYWHERE, new Run()));
    }

    private Access withKey(String name, Connection.Key other, String value) {
        return server.saved(
                server.address(),
                Map.of(
                        SshSettings.KEY,
                        server.key(name).toString(),
                        SshSettings.KNOWN_HOSTS,
                        knownHosts.toString(),
                        other,
                        value));
    }

    private Access acceptingNew() {
        return withKey("ed25519", SshSettings.ACCEPT_NEW_HOST_KEY, "true");
    }

    private void tool(Map<String, String> variables, String name, String... arguments) {
        String program = Tools.program(name, "install openssh-client").toString();
        Commands.run(
                ssh,
                variables,
                Stream.concat(Stream.of(program), Stream.of(arguments)).toArray(String[]::new));
    }

    @ParameterizedTest
    @ValueSource(strings = {"ed25519", "ecdsa", "rsa"})
    void theUsualKeyFilesAreTriedAndTheKnownHostKeyTypeIsAskedFor(String type) throws IOException {
        Files.delete(ssh.resolve("id_ed25519"));
        Files.copy(server.key(type), ssh.resolve("id_" + type));
        Files.writeString(knownHosts, knownAs + " " + server.publicKey("host_" + type));
        assertThat(list(ambient)).containsExactly("file");
    }

    @Test
    void aHashedEntryCounts() throws IOException {
        tool(Map.of(), "ssh-keygen", "-H", "-f", "known_hosts");
        assertThat(knownHosts).content().startsWith("|1|");
        assertThat(list(ambient)).containsExactly("file");
    }

    @Test
    void anUnknownKeyIsRefusedWithItsFingerprintAndAnotherPortDoesNotVouchForIt() throws Exception {
        Files.writeString(knownHosts, server.address().getHostString() + " " + server.publicKey("host_ed25519"));
        String fingerprint = KeyUtils.getFingerPrint(PublicKeyEntry.parsePublicKeyEntry(server.publicKey("host_ecdsa"))
                .resolvePublicKey(null, Map.of(), PublicKeyEntryResolver.FAILING));
        assertThatThrownBy(() -> list(ambient))
                .hasMessageContainingAll("is unknown", fingerprint, "accept_new_host_key=true");
    }

    @Test
    void aNewKeyIsAcceptedOnRequestAndRemembered() throws IOException {
        Files.writeString(knownHosts, "# no line break follows");
        assertThat(list(acceptingNew())).containsExactly("file");
        assertThat(list(ambient)).containsExactly("file");
    }

    @Test
    void aChangedOrRevokedKeyIsAlwaysRefused() throws IOException {
        String old = knownAs + " " + server.publicKey("stranger");
        Files.writeString(knownHosts, old);
        assertThatThrownBy(() -> list(acceptingNew())).hasMessageContainingAll("has changed", "SHA256:");
        assertThat(knownHosts).hasContent(old);
        String line = knownAs + " " + server.publicKey("host_ed25519");
        Files.write(knownHosts, List.of(line, "@revoked " + line));
        assertThatThrownBy(() -> list(acceptingNew())).hasMessageContaining("is revoked");
    }

    @Test
    void aPassphraseComesFromTheSecret() throws IOException {
        Access locked = withKey("locked", Connection.Key.SECRET_ENV, "PHRASE");
        assertThat(list(locked.with("PHRASE", OpenSsh.PASSPHRASE))).containsExactly("file");
        assertThatThrownBy(() -> list(locked.with("PHRASE", "hunter2")))
                .hasMessageContaining("the passphrase does not open")
                .hasMessageNotContaining("hunter2");
        assertThatThrownBy(() -> list(locked)).hasMessageContaining("PHRASE");
        assertThatThrownBy(() -> list(withKey("locked", SshSettings.AUTH, "key")))
                .hasMessageContaining("needs a passphrase");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ed25519", "rsa"})
    void theAgentSigns(String type) throws Exception {
        Files.delete(ssh.resolve("id_ed25519"));
        Path socket = home.resolve("agent");
        String program = Tools.program("ssh-agent", "install openssh-client").toString();
        Process agent = new ProcessBuilder(program, "-D", "-a", socket.toString()).start();
        try {
            assertThat(agent.inputReader().readLine()).contains(socket.toString());
            Access withAgent = ambient.with("SSH_AUTH_SOCK", socket.toString());
            tool(withAgent.variables(), "ssh-add", server.key("stranger").toString());
            assertThatThrownBy(() -> list(withAgent)).hasMessageContaining("accepts no key of the 1 offered");
            tool(withAgent.variables(), "ssh-add", server.key(type).toString());
            assertThat(list(withAgent)).containsExactly("file");
        } finally {
            agent.destroy();
        }
    }

    @Test
    void anAgentThatIsGoneLeavesTheKeyFiles() throws IOException {
        assertThat(list(ambient.with("SSH_AUTH_SOCK", home.resolve("gone").toString())))
                .containsExactly("file");
    }

    @Test
    void theSshConfigGivesHostPortUserAndKey() throws IOException {
        Files.move(ssh.resolve("id_ed25519"), home.resolve("my key"));
        Files.createDirectory(ssh.resolve("conf.d"));
        Files.writeString(ssh.resolve("config"), """
                Include conf.d/*.conf
                Match exec "false"
                  User nobody
                Host b* !box
                  User nobody
                Host *
                  Port not-the-first
                  User %s
                """.formatted(OpenSsh.user()));
        Files.writeString(ssh.resolve("conf.d/box.conf"), """
                Host other box # a comment
                  HostName %s
                  Port = %d
                  IdentityFile "~/my key"
                Host far
                  ProxyCommand nc %%h %%p
                """.formatted(
                        server.address().getHostString(), server.address().getPort()));
        assertThat(list(new Access("sftp://box/~", List.of(), ambient.variables(), List.of())))
                .containsExactly("file");
        assertThatThrownBy(() -> list(new Access("sftp://far/~", List.of(), ambient.variables(), List.of())))
                .hasMessageContaining("ProxyCommand");
    }
}
