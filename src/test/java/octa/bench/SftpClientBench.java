package octa.bench;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import octa.backend.BackendContract;
import octa.backend.sftp.OpenSsh;
import octa.backend.sftp.SftpBackend;
import octa.backend.sftp.ssh.SshLogin;
import octa.backend.sftp.ssh.SshTarget;
import octa.config.Environment;
import octa.run.Run;
import octa.storage.Folder;
import octa.storage.TestStorage;
import octa.storage.model.Entry;
import octa.storage.model.Location;
import octa.testing.Access;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.client.SftpClientFactory;

/**
 * octa's SFTP reads beside those of SSHD's own client, in this process and after the login and the listing. Each reads a
 * file and then checks that it has not changed.
 */
final class SftpClientBench {
    private static final int THREADS = 128;
    private static final int ROUNDS = 3;

    private interface Reader {
        void read(Entry file) throws IOException;
    }

    private final OpenSsh server = OpenSsh.shared();

    void run() throws Exception {
        upload("client-small", 2000, 4 << 10);
        try (var proxy = new LatencyProxy(server.address(), Duration.ofMillis(20))) {
            race("2,000 files of 4 KiB over SFTP, 20 ms away", proxy.address(), "client-small");
        }
    }

    private void upload(String folder, int files, int size) throws IOException {
        byte[] content = BackendContract.bytes(size);
        for (int i = 0; i < files; i++) {
            server.put(folder + "/" + i, content);
        }
    }

    private void race(String work, InetSocketAddress via, String folder) throws Exception {
        Access access = server.access(via);
        Environment environment = access.environment();
        Folder root = TestStorage.of(environment, new SftpBackend(TestStorage.DEFAULTS, environment))
                .open(access.location(folder), TestStorage.ANYWHERE, new Run());
        List<Entry> files = BackendContract.list(root);
        Location location = root.location();
        var login = new SshLogin(
                SshTarget.of(location, access.connections().getFirst(), environment), Duration.ofSeconds(30));
        try (SftpClient client =
                login.connect(ssh -> SftpClientFactory.instance().createSftpClient(ssh.session()))) {
            double own = Double.MAX_VALUE;
            double peer = Double.MAX_VALUE;
            for (int round = 0; round < ROUNDS; round++) {
                own = Math.min(own, seconds(files, file -> drain(root.read(file, 0, file.size()))));
                peer = Math.min(peer, seconds(files, file -> {
                    String path = "/" + location.path() + "/" + file.path();
                    drain(client.read(path));
                    client.stat(path);
                }));
            }
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %.2f s | | SSHD's `SftpClient` | %.2f s | %.2f |%n",
                    work,
                    own,
                    peer,
                    own / peer);
        }
    }

    private static void drain(InputStream in) throws IOException {
        try (in) {
            in.transferTo(OutputStream.nullOutputStream());
        }
    }

    private static double seconds(List<Entry> files, Reader reader) throws Exception {
        List<Callable<Boolean>> tasks = files.stream()
                .<Callable<Boolean>>map(file -> () -> {
                    reader.read(file);
                    return true;
                })
                .toList();
        long start = System.nanoTime();
        try (var threads = Executors.newFixedThreadPool(THREADS)) {
            for (Future<Boolean> task : threads.invokeAll(tasks)) {
                task.get();
            }
        }
        return (System.nanoTime() - start) / 1e9;
    }
}
