package octa.database;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import octa.backend.bucket.PrivateAuthority;
import octa.testing.Commands;
import octa.testing.Containers;
import octa.testing.Once;
import octa.testing.Processes;
import octa.testing.Tools;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.images.builder.Transferable;

/** Starts each database server once. Their settings are odd on purpose, since no value may depend on them. */
public final class DatabaseServers {
    private static final Once<DatabaseServer> POSTGRES = new Once<>(DatabaseServers::startPostgres);
    private static final Once<DatabaseServer> MYSQL = new Once<>(DatabaseServers::startMySql);
    private static final Once<DatabaseServer> MARIADB = new Once<>(DatabaseServers::startMariaDb);

    private static final String POSTGRES_SETTINGS =
            "-c ssl=on -c fsync=off -c timezone=Asia/Kathmandu -c bytea_output=escape -c intervalstyle=sql_standard";
    private static final String MYSQL_SETTINGS =
            "--default-time-zone=+05:45 --sql-mode=PAD_CHAR_TO_FULL_LENGTH --transaction-isolation=READ-COMMITTED"
                    + " --skip-log-bin --performance-schema=OFF --innodb-flush-log-at-trx-commit=0 --innodb-doublewrite=0";
    private static final boolean ROOT = System.getProperty("user.name").equals("root");

    private DatabaseServers() {}

    public static DatabaseServer postgres() {
        return POSTGRES.get();
    }

    public static DatabaseServer mysql() {
        return MYSQL.get();
    }

    /** It has no TLS. */
    public static DatabaseServer mariadb() {
        return MARIADB.get();
    }

    /** The folder of PostgreSQL's programs: the tests' own if the server's user can reach it, and else the system's. */
    public static Path postgresPrograms() throws IOException {
        List<Path> folders =
                new ArrayList<>(Tools.own("postgresql/bin").filter(own -> !ROOT || isOpenToAll(own)).stream()
                        .toList());
        Path debian = Path.of("/usr/lib/postgresql");
        if (Files.isDirectory(debian)) {
            try (Stream<Path> versions = Files.list(debian)) {
                versions.sorted(Comparator.reverseOrder()).forEach(version -> folders.add(version.resolve("bin")));
            }
        }
        return Tools.programIn(folders, "postgres", ROOT ? "install postgresql" : Tools.INSTALL)
                .getParent();
    }

    private static boolean isOpenToAll(Path folder) {
        try {
            return folder == null
                    || (Files.getPosixFilePermissions(folder).contains(PosixFilePermission.OTHERS_EXECUTE)
                            && isOpenToAll(folder.getParent()));
        } catch (IOException absent) {
            return false;
        }
    }

    private static DatabaseServer startPostgres() throws Exception {
        InetSocketAddress address = Containers.available() ? postgresContainer() : postgresProcess();
        String login = " LOGIN PASSWORD '" + DatabaseServer.PASSWORD + "'";
        return ready(
                new DatabaseServer("postgresql", address, true),
                "postgres",
                "CREATE ROLE reader" + login + " IN ROLE pg_read_all_data",
                "CREATE ROLE limited" + login);
    }

    private static InetSocketAddress postgresContainer() throws IOException, GeneralSecurityException {
        GenericContainer<?> container = withCertificate("postgres:18");
        container
                .withEnv("POSTGRES_PASSWORD", DatabaseServer.PASSWORD)
                .withCommand(
                        "sh",
                        "-c",
                        "install -o postgres -m 600 /tls/key.pem /key.pem && exec docker-entrypoint.sh postgres "
                                + POSTGRES_SETTINGS + " -c ssl_cert_file=/tls/cert.pem -c ssl_key_file=/key.pem");
        return Containers.start(container, 5432);
    }

    private static InetSocketAddress postgresProcess() throws Exception {
        Path programs = postgresPrograms();
        Path folder = Processes.scratchFolder("postgres");
        Files.writeString(folder.resolve("password"), DatabaseServer.PASSWORD);
        writeCertificate(folder);
        List<String> asUser =
                ROOT ? List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups") : List.of();
        if (ROOT) {
            run(folder, List.of("chown", "-R", "nobody", "."), "");
        }
        run(
                folder,
                concat(asUser, programs.resolve("initdb")),
                "-D data -U postgres --pwfile=password --auth=scram-sha-256 --encoding=UTF8 --locale=C --no-sync");
        InetSocketAddress address = Processes.freeAddress();
        Processes.start(
                folder,
                address,
                Map.of(),
                command(
                        concat(asUser, programs.resolve("postgres")),
                        "-D data -h 127.0.0.1 -p " + address.getPort()
                                + " -c unix_socket_directories= -c dynamic_shared_memory_type=mmap"
                                + " -c ssl_cert_file=../cert.pem -c ssl_key_file=../key.pem " + POSTGRES_SETTINGS));
        return address;
    }

    private static DatabaseServer startMySql() throws Exception {
        if (Containers.available()) {
            return mySqlContainer("mysql", "mysql:9", " --ssl-cert=/tls/cert.pem --ssl-key=/tls/key.pem");
        }
        Path mysqld = Tools.programIn(Tools.own("mysql/bin").stream().toList(), "mysqld", Tools.INSTALL);
        Path folder = Processes.scratchFolder("mysql");
        writeCertificate(folder);
        run(
                folder,
                server(mysqld, folder),
                "--initialize-insecure --innodb-redo-log-capacity=8M --innodb-doublewrite=0");
        return mySqlProcess(
                "mysql",
                mysqld,
                folder,
                " --mysqlx=OFF --innodb-redo-log-capacity=8M --ssl-cert=../cert.pem --ssl-key=../key.pem");
    }

    private static DatabaseServer startMariaDb() throws Exception {
        if (Containers.available()) {
            return mySqlContainer("mariadb", "mariadb:10.11", "");
        }
        String remedy = "install mariadb-server-core and mariadb-client-core";
        Path mariadbd = Tools.program("mariadbd", remedy);
        Path folder = Processes.scratchFolder("mariadb");
        run(
                folder,
                server(Tools.program("mariadb-install-db", remedy), folder),
                "--auth-root-authentication-method=normal --skip-test-db --innodb-log-file-size=8M");
        return mySqlProcess("mariadb", mariadbd, folder, " --skip-ssl --innodb-log-file-size=8M");
    }

    private static List<String> server(Path program, Path folder) {
        return List.of(
                program.toString(),
                "--no-defaults",
                "--datadir=" + folder.resolve("data"),
                "--user=" + System.getProperty("user.name"));
    }

    private static DatabaseServer mySqlProcess(String scheme, Path program, Path folder, String settings)
            throws Exception {
        InetSocketAddress address = Processes.freeAddress();
        Processes.start(
                folder,
                address,
                Map.of(),
                command(
                        server(program, folder),
                        "--socket=socket --bind-address=127.0.0.1 --port=" + address.getPort() + " " + MYSQL_SETTINGS
                                + settings));
        return readyMySql(scheme, address);
    }

    private static DatabaseServer mySqlContainer(String scheme, String image, String settings) throws Exception {
        GenericContainer<?> container = withCertificate(image);
        container.withEnv("MYSQL_ALLOW_EMPTY_PASSWORD", "yes").withCommand((MYSQL_SETTINGS + settings).split(" "));
        return readyMySql(scheme, Containers.start(container, 3306));
    }

    private static DatabaseServer readyMySql(String scheme, InetSocketAddress address) throws InterruptedException {
        String login = " IDENTIFIED BY '" + DatabaseServer.PASSWORD + "'";
        return ready(
                new DatabaseServer(scheme, address, scheme.equals("mysql")),
                "",
                "CREATE USER reader" + login,
                "CREATE USER limited" + login,
                "GRANT SELECT ON *.* TO reader",
                "SET GLOBAL sql_select_limit = 2");
    }

    /** A server opens its port a moment before it takes logins. */
    private static DatabaseServer ready(DatabaseServer server, String database, String... setup)
            throws InterruptedException {
        Instant deadline = Instant.now().plusSeconds(90);
        while (true) {
            try {
                server.connect(database).close();
                server.execute(database, setup);
                return server;
            } catch (SQLException notYet) {
                if (Instant.now().isAfter(deadline)) {
                    throw new IllegalStateException(notYet);
                }
                Thread.sleep(100);
            }
        }
    }

    private static GenericContainer<?> withCertificate(String image) throws IOException, GeneralSecurityException {
        var container = new GenericContainer<>(image);
        container.withCopyToContainer(Transferable.of(Files.readString(PrivateAuthority.pem())), "/tls/cert.pem");
        container.withCopyToContainer(Transferable.of(key()), "/tls/key.pem");
        return container;
    }

    private static void writeCertificate(Path folder) throws IOException, GeneralSecurityException {
        Files.copy(PrivateAuthority.pem(), folder.resolve("cert.pem"));
        Files.setPosixFilePermissions(
                Files.writeString(folder.resolve("key.pem"), key()), PosixFilePermissions.fromString("rw-------"));
    }

    private static String key() throws IOException, GeneralSecurityException {
        char[] password = PrivateAuthority.PASSWORD.toCharArray();
        byte[] key = KeyStore.getInstance(PrivateAuthority.keyStore().toFile(), password)
                .getKey("own", password)
                .getEncoded();
        String label = "PRIVATE KEY-----\n";
        return "-----BEGIN " + label
                + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(key) + "\n-----END " + label;
    }

    private static List<String> concat(List<String> first, Path program) {
        return Stream.concat(first.stream(), Stream.of(program.toString())).toList();
    }

    private static List<String> command(List<String> start, String arguments) {
        return Stream.concat(start.stream(), Stream.of(arguments.split(" ")).filter(word -> !word.isEmpty()))
                .toList();
    }

    private static void run(Path folder, List<String> start, String arguments) {
        Commands.run(folder, Map.of(), command(start, arguments).toArray(String[]::new));
    }
}
