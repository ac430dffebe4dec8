package octa.bench;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import octa.backend.s3.Minio;
import octa.backend.sftp.OpenSsh;
import octa.backend.sftp.ssh.SshSettings;
import octa.storage.connection.Connection;
import octa.testing.Access;
import octa.testing.TestServer;

/** Verdicts on copies on MinIO and on OpenSSH, beside rclone at the best of the given numbers of checkers. */
record RemoteBench(Data data, Race race) {
    private static final Duration ROUND_TRIP = Duration.ofMillis(20);
    private static final List<Integer> FEW_CHECKERS = List.of(4, 8, 16);

    /** One folder, as each program names it. */
    private record Place(String octa, String rclone) {
        static Place of(Path local) {
            return new Place(local.toString(), local.toString());
        }

        static Place of(TestServer server, InetSocketAddress via, String prefix) {
            Access access = server.access(via);
            return new Place(access.location(prefix), rcloneLocation(access, via, prefix));
        }
    }

    void minio() throws Exception {
        Minio server = Minio.shared();
        Path small = data.twoCopies("minio-small", 10_000, 1 << 10, 8 << 10).resolve("a");
        Path large = data.twoCopies("minio-large", 16, 256 << 20, 256 << 20).resolve("a");
        server.putAll("small", small);
        server.putAll("large", large);
        server.putAll("copy", large);
        Place remote = Place.of(server, server.address(), "large");
        compare("16 x 256 MiB, local against MinIO", server.access(), large, Place.of(large), remote, FEW_CHECKERS);
        compare(
                "16 x 256 MiB, MinIO against MinIO",
                server.access(),
                large,
                Place.of(server, server.address(), "copy"),
                remote,
                FEW_CHECKERS);
        try (var proxy = new LatencyProxy(server.address(), ROUND_TRIP)) {
            compare(
                    "10,000 small files against MinIO, 20 ms away",
                    server.access(proxy.address()),
                    small,
                    Place.of(small),
                    Place.of(server, proxy.address(), "small"),
                    List.of(64));
        }
    }

    /** Work in which requests and start-up count, and bytes do not. */
    void requests() throws Exception {
        Minio server = Minio.shared();
        Path delta = data.delta(1000);
        Path one = data.twoCopies("one-small", 1, 1 << 10, 1 << 10).resolve("a");
        server.putAll("delta", delta.resolve("table"));
        server.putAll("one", one);
        try (var proxy = new LatencyProxy(server.address(), ROUND_TRIP)) {
            Access far = server.access(proxy.address());
            for (List<String> call :
                    List.of(List.of("--schema-drift"), List.of("--compare-data", delta + "/rows.parquet"))) {
                Function<String, Entrant> on = table -> Entrant.octa(
                        delta, Stream.concat(call.stream(), Stream.of(table)).toArray(String[]::new));
                Entrant remote =
                        on.apply(far.location("delta")).with(far.environment().variables());
                Entrant local = on.apply(delta + "/table").named("octa on a disk");
                race.run(remote, local);
                race.print(
                        "A Delta table of 1,000 commits on MinIO, 20 ms away, `" + call.getFirst() + "`",
                        remote,
                        local);
            }
        }
        Entrant object = Entrant.octa(
                        one,
                        "--compare-folders",
                        one.toString(),
                        server.access().location("one"))
                .with(server.access().environment().variables());
        Entrant example = Bench.example().named("octa on the README's example");
        race.run(object, example);
        race.print("One small object on MinIO", object, example);
    }

    void sftp() throws Exception {
        TestServer server = OpenSsh.shared();
        Path small = data.twoCopies("remote-small", 2000, 1 << 10, 8 << 10).resolve("a");
        Path large = data.twoCopies("remote-large", 16, 64 << 20, 64 << 20).resolve("a");
        server.putAll("small", small);
        server.putAll("large", large);
        try (var proxy = new LatencyProxy(server.address(), ROUND_TRIP)) {
            for (InetSocketAddress via : List.of(proxy.address(), server.address())) {
                String where = via.equals(server.address()) ? " against SFTP" : " against SFTP, 20 ms away";
                compare(
                        "2,000 small files" + where,
                        server.access(via),
                        small,
                        Place.of(small),
                        Place.of(server, via, "small"),
                        List.of(8, 32, 64, 128));
                compare(
                        "16 x 64 MiB" + where,
                        server.access(via),
                        large,
                        Place.of(large),
                        Place.of(server, via, "large"),
                        FEW_CHECKERS);
            }
        }
    }

    private void compare(String work, Access access, Path local, Place first, Place second, List<Integer> checkers)
            throws Exception {
        Entrant octa = Entrant.octa(
                        local, "--compare-folders", first.octa(), second.octa(), "--status", "different,missing")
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
                        first.rclone(),
                        second.rclone()))
                .toList();
        race.run(Stream.concat(Stream.of(octa), rclones.stream()).toArray(Entrant[]::new));
        Entrant best =
                rclones.stream().min(Comparator.comparingDouble(race::seconds)).orElseThrow();
        race.print(work, octa, best);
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
