package octa.bench;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import octa.backend.s3.Minio;
import octa.backend.sftp.OpenSsh;
import octa.backend.sftp.ssh.SshSettings;
import octa.storage.connection.Connection;
import octa.testing.Access;
import octa.testing.TestServer;

/** A local folder against its copy on MinIO and on OpenSSH, with and without latency. */
record RemoteBench(Data data, Race race) {
    private static final List<Integer> CHECKERS = List.of(8, 32, 64, 128);

    void run() throws Exception {
        Path few = data.twoCopies("remote-small", 2000, 1 << 10, 8 << 10).resolve("a");
        Path big = data.twoCopies("remote-large", 16, 64 << 20, 64 << 20).resolve("a");
        for (TestServer server : List.of(Minio.shared(), OpenSsh.shared())) {
            upload(server, few, "small");
            upload(server, big, "large");
            String name = server instanceof Minio ? "MinIO" : "SFTP";
            try (var proxy = new LatencyProxy(server.address(), Duration.ofMillis(20))) {
                compare(name + ": 2,000 small files, 20 ms", server, proxy.address(), few, "small", CHECKERS);
                compare(name + ": 2,000 small files", server, server.address(), few, "small", CHECKERS);
                compare(name + ": 16 x 64 MiB, 20 ms", server, proxy.address(), big, "large", List.of(4, 16));
                compare(name + ": 16 x 64 MiB", server, server.address(), big, "large", List.of(4, 16));
            }
        }
    }

    private static void upload(TestServer server, Path folder, String prefix) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                server.put(prefix + "/" + folder.relativize(file), Files.readAllBytes(file));
            }
        }
    }

    private void compare(
            String work, TestServer server, InetSocketAddress via, Path local, String prefix, List<Integer> checkers)
            throws Exception {
        Access access = server.access(via);
        Entrant octa = Entrant.octa(local, "--compare-folders", local.toString(), access.location(prefix))
                .with(access.environment().variables());
        List<Entrant> rclones = checkers.stream()
                .map(count -> Entrant.of(
                        "`rclone check --download --checkers " + count + "`",
                        local,
                        "rclone",
                        "check",
                        "--config",
                        "/dev/null",
                        "--download",
                        "--checkers",
                        count.toString(),
                        local.toString(),
                        rcloneLocation(access, via, prefix)))
                .toList();
        race.run(Stream.concat(Stream.of(octa), rclones.stream()).toArray(Entrant[]::new));
        Entrant best =
                rclones.stream().min(Comparator.comparingDouble(race::seconds)).orElseThrow();
        race.print(work, octa, best);
        if (work.equals("MinIO: 2,000 small files, 20 ms") && !best.equals(rclones.get(CHECKERS.indexOf(64)))) {
            race.print(work, octa, rclones.get(CHECKERS.indexOf(64)));
        }
    }

    private static String rcloneLocation(Access access, InetSocketAddress via, String prefix) {
        Connection connection = access.connections().getFirst();
        if (connection.kind().equals("s3")) {
            return ":s3,provider=Minio,region=" + Minio.REGION + ",endpoint='" + Access.httpUrl(via)
                    + "',access_key_id=" + Minio.ID + ",secret_access_key='" + Minio.SECRET + "':" + Minio.BUCKET + "/"
                    + prefix;
        }
        // The server allows one session on a connection, so rclone must not start a shell to look for md5sum.
        return ":sftp,shell_type=none,disable_hashcheck=true,host=" + via.getHostString() + ",port=" + via.getPort()
                + ",user=" + connection.get(Connection.Key.USER).orElseThrow()
                + ",key_file='" + connection.get(SshSettings.KEY).orElseThrow() + "':" + prefix;
    }
}
