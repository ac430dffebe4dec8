package octa.backend.sftp;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import octa.backend.sftp.ssh.SshSettings;
import octa.storage.connection.Connection;
import octa.testing.Access;
import octa.testing.Commands;
import octa.testing.Containers;
import octa.testing.DebianServer;
import octa.testing.DiskFiles;
import octa.testing.Once;
import octa.testing.Processes;
import octa.testing.Tools;

/** A real OpenSSH server with three host keys, which allows one session on each connection. */
public final class OpenSsh extends DiskFiles {
    static final String PASSPHRASE = "open sesame";

    private static final Once<OpenSsh> SHARED = new Once<>(() -> new OpenSsh(Processes.scratchFolder("sshd")));

    private final Path folder;
    private final InetSocketAddress address;

    private OpenSsh(Path folder) throws IOException, InterruptedException {
        super(Files.createDirectory(folder.resolve("files")));
        this.folder = folder;
        for (String type : List.of("ed25519", "ecdsa", "rsa")) {
            makeKey("host_" + type, type, "");
            makeKey(type, type, "");
        }
        makeKey("locked", "ed25519", PASSPHRASE);
        makeKey("stranger", "ed25519", "");
        makeKey("authority", "ed25519", "");
        Files.write(
                folder.resolve("authorized_keys"),
                Stream.of("ed25519", "ecdsa", "rsa", "locked")
                        .map(this::publicKey)
                        .toList());
        if (!Containers.available() && user().equals("root")) {
            // Started by root, sshd wants the folder that its service would have made.
            Files.createDirectories(Path.of("/run/sshd"));
        }
        this.address = DebianServer.start("openssh-server", "sshd", folder, 1, listen -> configure(listen, ""))
                .getFirst();
    }

    public static OpenSsh shared() {
        return SHARED.get();
    }

    /**
     * Starts another server, as a process, with the same keys and files.
     *
     * @param settings lines of {@code sshd_config} that outrank the usual ones
     */
    InetSocketAddress startAnother(String settings, Map<String, String> variables)
            throws IOException, InterruptedException {
        InetSocketAddress other = Processes.freeAddress();
        List<String> command = new ArrayList<>(
                List.of(Tools.required("sshd", "install openssh-server").toString()));
        command.addAll(configure(List.of(other.getHostString() + ":" + other.getPort()), settings));
        Processes.start(folder, other, variables, command);
        return other;
    }

    private List<String> configure(List<String> listen, String settings) throws IOException {
        Path config = Files.writeString(
                Files.createTempFile(folder, "sshd", ".conf"), settings + """

                ListenAddress %2$s
                HostKey %1$s/host_ed25519
                HostKey %1$s/host_ecdsa
                HostKey %1$s/host_rsa
                AuthorizedKeysFile %1$s/authorized_keys
                TrustedUserCAKeys %1$s/authority.pub
                PidFile none
                StrictModes no
                UsePAM no
                PasswordAuthentication no
                MaxSessions 1
                Subsystem sftp internal-sftp -R -d %1$s/files
                """.formatted(folder, listen.getFirst()));
        return List.of("-D", "-e", "-f", config.toString());
    }

    private void makeKey(String name, String type, String passphrase) {
        String keygen = Tools.program("ssh-keygen", "install openssh-client").toString();
        String bits = type.equals("rsa") ? "2048" : "256";
        Commands.run(folder, Map.of(), keygen, "-q", "-t", type, "-b", bits, "-a", "2", "-N", passphrase, "-f", name);
    }

    static String user() {
        return Containers.available() ? "root" : System.getProperty("user.name");
    }

    /** The login folder, which is also the exported one. */
    Path files() {
        return root;
    }

    Path key(String name) {
        return folder.resolve(name);
    }

    String publicKey(String name) {
        try {
            return Files.readString(key(name + ".pub")).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String knownAs(InetSocketAddress address) {
        return "[" + address.getHostString() + "]:" + address.getPort();
    }

    @Override
    public InetSocketAddress address() {
        return address;
    }

    @Override
    public Access access(InetSocketAddress via) {
        return saved(via, Map.of(SshSettings.KEY, key("ed25519").toString()));
    }

    @Override
    public Optional<Access> wrongLogin() {
        return Optional.of(
                saved(address, Map.of(SshSettings.KEY, key("stranger").toString())));
    }

    @Override
    public Optional<Access> ambient(InetSocketAddress via) {
        return Optional.of(new Access(
                location(via), List.of(), Map.of("HOME", home(via).toString(), "SSH_AUTH_SOCK", ""), List.of()));
    }

    /** A connection with these settings, beside those that find and trust the server. */
    Access saved(InetSocketAddress via, Map<Connection.Key, String> settings) {
        Map<Connection.Key, String> values = new HashMap<>();
        values.put(SshSettings.HOST, via.getHostString());
        values.put(SshSettings.PORT, Integer.toString(via.getPort()));
        values.put(Connection.Key.USER, user());
        values.put(
                SshSettings.KNOWN_HOSTS, home(via).resolve(".ssh/known_hosts").toString());
        values.putAll(settings);
        return new Access(location(via), List.of(new Connection("sftp", "openssh", values)), Map.of(), List.of());
    }

    /** A new home folder with a key that the server accepts, and the server's own. */
    Path home(InetSocketAddress via) {
        try {
            Path home = Files.createTempDirectory(folder, "home");
            Path ssh = Files.createDirectory(home.resolve(".ssh"));
            Files.copy(key("ed25519"), ssh.resolve("id_ed25519"));
            Files.writeString(ssh.resolve("known_hosts"), knownAs(via) + " " + publicKey("host_ed25519") + "\n");
            return home;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String location(InetSocketAddress via) {
        return "sftp://" + user() + "@" + via.getHostString() + ":" + via.getPort() + root;
    }
}
