package octa.backend.webdav;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import octa.storage.TestStorage;
import octa.storage.connection.Connection;
import octa.testing.Access;
import octa.testing.Commands;
import octa.testing.DebianServer;
import octa.testing.DiskFiles;
import octa.testing.Once;
import octa.testing.Processes;
import octa.testing.Tools;

/** A real Apache with mod_dav: Basic logins under {@code /dav}, Digest under {@code /digest}, and a second port with TLS. */
public final class Apache extends DiskFiles {
    static final String PASSWORD = "d\u00e4v: pass+word";
    static final String DIGEST_PASSWORD = "digest-password";

    private static final Once<Apache> SHARED = new Once<>(() -> new Apache(Processes.scratchFolder("apache")));

    private final Path folder;
    private final List<InetSocketAddress> addresses;

    private Apache(Path folder) throws IOException, InterruptedException, GeneralSecurityException {
        super(Files.createDirectory(folder.resolve("files")));
        this.folder = folder;
        // Started by root, Apache serves as another user.
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        byte[] basic = MessageDigest.getInstance("SHA-1").digest(PASSWORD.getBytes(UTF_8));
        byte[] digest = MessageDigest.getInstance("MD5").digest(("ann:dav:" + DIGEST_PASSWORD).getBytes(UTF_8));
        Files.writeString(
                folder.resolve("basic"), "ann:{SHA}" + Base64.getEncoder().encodeToString(basic) + "\n");
        Files.writeString(folder.resolve("digest"), "ann:dav:" + HexFormat.of().formatHex(digest) + "\n");
        String certify = " req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem"
                + " -subj /CN=octa-test -addext subjectAltName=IP:127.0.0.1,DNS:localhost";
        Commands.run(folder, Map.of(), (Tools.program("openssl", "install openssl") + certify).split(" ", -1));
        this.addresses = DebianServer.start("apache2-bin", "apache2", folder, 2, this::configure);
    }

    public static Apache shared() {
        return SHARED.get();
    }

    private List<String> configure(List<String> listen) throws IOException {
        String modules = Stream.of(
                        "mpm_event",
                        "alias",
                        "authn_core",
                        "authn_file",
                        "authz_core",
                        "authz_user",
                        "auth_basic",
                        "auth_digest",
                        "dav",
                        "dav_fs",
                        "ssl")
                .map(name -> "LoadModule %s_module /usr/lib/apache2/modules/mod_%s.so\n".formatted(name, name))
                .collect(Collectors.joining());
        String settings = """
                ServerRoot %1$s
                DefaultRuntimeDir %1$s
                PidFile pid
                ErrorLog error.log
                ServerName localhost
                User nobody
                Group nogroup
                Listen %2$s
                Listen %3$s
                StartServers 1
                ThreadLimit 256
                ThreadsPerChild 256
                MaxRequestWorkers 512
                MaxSpareThreads 512
                Alias /dav %1$s/files
                Alias /digest %1$s/files
                <Location />
                  Dav On
                  AuthName dav
                  Require valid-user
                </Location>
                <Location /dav>
                  AuthType Basic
                  AuthUserFile basic
                </Location>
                <Location /digest>
                  AuthType Digest
                  AuthUserFile digest
                </Location>
                <VirtualHost *:%4$s>
                  SSLEngine on
                  SSLCertificateFile cert.pem
                  SSLCertificateKeyFile key.pem
                </VirtualHost>
                """.formatted(
                folder, listen.getFirst(), listen.getLast(), listen.getLast().replaceFirst(".*:", ""));
        Path config = Files.writeString(folder.resolve("httpd.conf"), modules + settings);
        return List.of("-f", config.toString(), "-DFOREGROUND");
    }

    Path files() {
        return root;
    }

    Path certificate() {
        return folder.resolve("cert.pem");
    }

    InetSocketAddress secureAddress() {
        return addresses.getLast();
    }

    @Override
    public InetSocketAddress address() {
        return addresses.getFirst();
    }

    @Override
    public Access access(InetSocketAddress via) {
        return saved(Access.httpUrl(via) + "/dav", PASSWORD, ",allow_http=true");
    }

    @Override
    public Optional<Access> wrongLogin() {
        return Optional.of(saved(Access.httpUrl(address()) + "/dav", "not-the-password", ",allow_http=true"));
    }

    static Access saved(String url, String password, String moreSettings) {
        Connection connection = TestStorage.connection(
                "kind=webdav,name=dav,user=ann,url=" + url + moreSettings, "DAV_PASSWORD", TestStorage.EMPTY);
        return new Access(
                url.replaceFirst("^http", "dav"),
                List.of(connection),
                Map.of("DAV_PASSWORD", password),
                List.of(password, Base64.getEncoder().encodeToString(("ann:" + password).getBytes(UTF_8))));
    }
}
