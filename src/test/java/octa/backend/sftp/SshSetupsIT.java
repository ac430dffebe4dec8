package octa.backend.sftp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import octa.backend.BackendContract;
import octa.backend.sftp.ssh.SshSettings;
import octa.config.Environment;
import octa.run.Run;
import octa.storage.Folder;
import octa.storage.TestStorage;
import octa.storage.connection.Connection;
import octa.testing.Access;
import octa.testing.Commands;
import octa.testing.FaultProxy;
import octa.testing.Tools;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The set-ups that work with {@code ssh}: certificates, crowded agents, jump hosts, and the rest of its configuration. */
class SshSetupsIT {
    private static final String PASSWORD = "hunter2";

    private final OpenSsh server = OpenSsh.shared();
    private final Path home = server.home(server.address());
    private final Path ssh = home.resolve(".ssh");
    private final Map<String, String> variables = new HashMap<>(Map.of("HOME", home.toString()));
    private Process agent;

    @BeforeEach
    void putAFile() throws IOException {
        server.put("login/file", new byte[1]);
    }

    @AfterEach
    void stopAgent() {
        if (agent != null) {
            agent.destroy();
        }
    }

    private Folder open(String authority, Connection... saved) throws IOException {
        Environment environment = new Access("", List.of(saved), variables, List.of()).environment();
        return TestStorage.of(environment, new SftpBackend(TestStorage.DEFAULTS, environment))
                .open("sftp://" + authority + "/~/login", TestStorage.ANYWHERE, new Run());
    }

    private void assertLogsIn(String authority, Connection... saved) throws IOException {
        assertThat(BackendContract.names(open(authority, saved))).containsExactly("file");
    }

    private static String at(InetSocketAddress address) {
        return OpenSsh.user() + "@" + address.getHostString() + ":" + address.getPort();
    }

    private void configure(String text) throws IOException {
        Files.writeString(ssh.resolve("config"), text);
    }

    private InetSocketAddress trust(InetSocketAddress address, String hostKey) throws IOException {
        String line = OpenSsh.knownAs(address) + " " + server.publicKey(hostKey) + "\n";
        Files.writeString(ssh.resolve("known_hosts"), line, StandardOpenOption.APPEND);
        return address;
    }

    private InetSocketAddress another(String settings) throws IOException, InterruptedException {
        return trust(server.startAnother(settings, Map.of()), "host_ed25519");
    }

    private void tool(String name, String... arguments) {
        String program = Tools.required(name, "install openssh-client").toString();
        Commands.run(
                ssh,
                variables,
                Stream.concat(Stream.of(program), Stream.of(arguments)).toArray(String[]::new));
    }

    private void makeKey(String name, String type) {
        tool("ssh-keygen", "-q", "-t", type, "-b", type.equals("rsa") ? "2048" : "256", "-N", "", "-f", name);
    }

    private void certify(String key, String validity) {
        String authority = server.key("authority").toString();
        tool("ssh-keygen", "-q", "-s", authority, "-I", "laptop", "-n", OpenSsh.user(), "-V", validity, key + ".pub");
    }

    private void startAgent() throws IOException {
        Path socket = home.resolve("agent");
        String program = Tools.required("ssh-agent", "install openssh-client").toString();
        agent = new ProcessBuilder(program, "-D", "-a", socket.toString()).start();
        assertThat(agent.inputReader().readLine()).contains(socket.toString());
        variables.put("SSH_AUTH_SOCK", socket.toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"ed25519", "ecdsa", "rsa"})
    void aCertificateLogsInFromAFileOrFromTheAgent(String type) throws IOException {
        String key = "id_" + type;
        Files.delete(ssh.resolve("id_ed25519"));
        makeKey(key, type);
        certify(key, "-1h:+1h");
        assertLogsIn(at(server.address()));

        startAgent();
        tool("ssh-add", key);
        Files.delete(ssh.resolve(key));
        Files.move(ssh.resolve(key + "-cert.pub"), ssh.resolve("elsewhere"));
        assertLogsIn(at(server.address()));

        // The agent keeps only the key, and the certificate comes from a file.
        tool("ssh-add", "-d", "elsewhere");
        assertThatThrownBy(() -> open(at(server.address()))).hasMessageContaining("accepts no key of the 1 offered");
        configure("CertificateFile ~/.ssh/elsewhere");
        assertLogsIn(at(server.address()));
    }

    @Test
    void anExpiredCertificateIsNamed() throws IOException {
        Files.delete(ssh.resolve("id_ed25519"));
        makeKey("id_ed25519", "ed25519");
        certify("id_ed25519", "-2h:-1h");
        assertThatThrownBy(() -> open(at(server.address()))).hasMessageContaining("certificate laptop has expired");
    }

    @Test
    void theIdentityFileIsOfferedBeforeTheAgentsOtherKeys() throws IOException {
        Files.delete(ssh.resolve("id_ed25519"));
        startAgent();
        for (int i = 0; i < 7; i++) {
            makeKey("other" + i, "ed25519");
            tool("ssh-add", "other" + i);
        }
        Files.copy(server.key("ed25519"), ssh.resolve("work"));
        configure("IdentityFile ~/.ssh/work");
        assertLogsIn(at(server.address()));

        // Locked, and with no .pub beside it, so only the agent can sign.
        tool("ssh-add", "work");
        tool("ssh-keygen", "-p", "-a", "2", "-N", "secret", "-f", "work");
        assertLogsIn(at(server.address()));

        configure("");
        assertThatThrownBy(() -> open(at(server.address()))).hasMessageContaining("accepts no key of the 8 offered");
    }

    @Test
    void jumpHostsAreLoggedInToInTurnAndTheirKeysAreChecked() throws Exception {
        InetSocketAddress first = server.startAnother("", Map.of());
        try (var second = new FaultProxy(server.address())) {
            trust(second.address(), "host_rsa");
            configure("""
                    Host far
                      HostName %s
                      Port %d
                      User %s
                      ProxyJump %s,%s
                    Host loop
                      ProxyJump loop
                    """.formatted(
                            server.address().getHostString(),
                            server.address().getPort(),
                            OpenSsh.user(),
                            at(first),
                            at(second.address())));
            assertThatThrownBy(() -> open("far")).hasMessageContainingAll("jump host", "is unknown");
            assertThat(second.bytesAnswered()).isZero();
            trust(first, "host_ed25519");
            assertLogsIn("far");
            assertThat(second.bytesAnswered()).isPositive();
            assertThatThrownBy(() -> open("loop")).hasMessageContaining("leads through itself");
        }
    }

    @Test
    void aJumpHostThatDoesNotForwardIsNamed() throws Exception {
        InetSocketAddress closed = another("AllowTcpForwarding no\n");
        configure("Host far\nHostName 127.0.0.1\nProxyJump " + at(closed));
        variables.put("OCTA_NETWORK_RETRIES", "0");
        assertThatThrownBy(() -> open("far:" + server.address().getPort())).hasMessageContaining("through 127.0.0.1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            host 127.*,other                  | true
            host=127.0.0.1 originalhost b?x   | true
            !host other user USER             | true
            final host 127.0.0.1              | true
            host box                          | false
            host *,!127.0.0.1                 | false
            host 127.* user somebody-else     | false
            host 127.* !exec false            | false
            """)
    void aMatchBlockAppliesAsInSsh(String criteria, boolean applies) throws IOException {
        Files.move(ssh.resolve("id_ed25519"), ssh.resolve("work"));
        configure("Host box\nHostName 127.0.0.1\nMatch " + criteria.replace("USER", OpenSsh.user())
                + "\nIdentityFile ~/.ssh/work");
        String box = OpenSsh.user() + "@box:" + server.address().getPort();
        if (applies) {
            assertLogsIn(box);
        } else {
            assertThatThrownBy(() -> open(box)).hasMessageContaining("no key to offer");
        }
    }

    @Test
    void anOldKeyExchangeIsUsedOnlyWhenTheConfigurationAsksForIt() throws Exception {
        String old = at(another("KexAlgorithms diffie-hellman-group14-sha1\n"));
        assertThatThrownBy(() -> open(old)).hasMessageContainingAll("diffie-hellman-group14-sha1", "KexAlgorithms");
        for (String setting :
                List.of("+diffie-hellman-group14-sha1", "^diffie-*14-sha1", "x,diffie-hellman-group14-sha1")) {
            configure("KexAlgorithms " + setting);
            assertLogsIn(old);
        }
        configure("KexAlgorithms -*");
        assertThatThrownBy(() -> open(old)).hasMessageContaining("leaves no algorithm");
    }

    @ParameterizedTest
    @ValueSource(strings = {"publickey,password", "password,publickey"})
    void aServerMayWantAKeyAndAPassword(String methods) throws Exception {
        InetSocketAddress both = withAccount("PasswordAuthentication yes\nAuthenticationMethods " + methods + "\n");
        String ann = "ann@127.0.0.1:" + both.getPort();
        String key = ",key=" + server.key("rsa");
        variables.put("SECRET", PASSWORD);
        for (String keys : List.of(key, ",auth=password", ",auth=password" + key)) {
            assertLogsIn(ann, saved(both, keys));
        }
        assertThatThrownBy(() -> open(ann, saved(both, ",auth=password,key=" + server.key("stranger"))))
                .hasMessageContaining("accepts no key");
        variables.put("SECRET", "wrong");
        assertThatThrownBy(() -> open(ann, saved(both, key))).hasMessageContaining("does not accept the password");
        if (methods.startsWith("publickey")) {
            assertThatThrownBy(() -> open(ann)).hasMessageContaining("also wants password");
        }
    }

    @Test
    void neitherAKeyNorAPasswordIsAFallbackForTheOther() throws Exception {
        InetSocketAddress either = withAccount("PasswordAuthentication yes\n");
        String ann = "ann@127.0.0.1:" + either.getPort();
        variables.put("SECRET", PASSWORD);
        assertLogsIn(ann, saved(either, ""));
        assertThatThrownBy(() -> open(ann, saved(either, ",key=" + server.key("stranger"))))
                .hasMessageContaining("accepts no key");
        variables.put("SECRET", "wrong");
        assertThatThrownBy(() -> open(ann, saved(either, ""))).hasMessageContaining("does not accept the password");
    }

    @Test
    void oneAddressIsOnePlaceAndASharedHostKeyOnlyMayBe() throws Exception {
        Folder first = open(at(server.address()));
        Files.writeString(ssh.resolve("known_hosts"), "");
        trust(server.address(), "host_rsa");
        assertThat(open(at(server.address())).isSamePlaceAs(first))
                .as("with another type of host key")
                .isTrue();

        Folder clone = open(at(trust(server.startAnother("", Map.of()), "host_ecdsa")));
        assertThat(clone.isSamePlaceAs(first)).isFalse();
        assertThat(clone.mayBeSamePlaceAs(first)).isTrue();
    }

    private Connection saved(InetSocketAddress address, String keys) {
        return TestStorage.connection(
                "kind=sftp,name=box,host=127.0.0.1," + SshSettings.PORT + "=" + address.getPort() + keys,
                "SECRET",
                TestStorage.EMPTY);
    }

    /** A server with an account of its own, {@code ann}. nss_wrapper shows it to that process alone. */
    private InetSocketAddress withAccount(String settings) throws IOException, InterruptedException {
        Path library;
        try (Stream<Path> found = Files.find(Path.of("/usr/lib"), 2, (path, _) -> path.endsWith("libnss_wrapper.so"))) {
            library = found.findFirst().orElseThrow(() -> Tools.missing("libnss_wrapper.so", "install libnss-wrapper"));
        }
        Object uid = Files.getAttribute(home, "unix:uid");
        Object gid = Files.getAttribute(home, "unix:gid");
        // The output of: openssl passwd -5 -salt octa hunter2
        String hash = "$5$octa$tYAK1K2D/cXnesmEpuVW0gyb3OaZ9NN23Y4TTkdHC64";
        Path users = Files.writeString(
                home.resolve("passwd"),
                "ann:%s:%s:%s::%s:/bin/sh\nsshd:*:65534:65534::/:/bin/false\n".formatted(hash, uid, gid, home));
        Path groups = Files.writeString(home.resolve("group"), "ann:x:" + gid + ":\n");
        Map<String, String> accounts = Map.of(
                "LD_PRELOAD", library.toString(),
                "NSS_WRAPPER_PASSWD", users.toString(),
                "NSS_WRAPPER_GROUP", groups.toString());
        return trust(server.startAnother("PermitRootLogin yes\n" + settings, accounts), "host_ed25519");
    }
}
