package octa.backend.sftp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import octa.backend.BackendContract;
import octa.config.Environment;
import octa.config.TestSettings;
import octa.run.Run;
import octa.storage.Folder;
import octa.storage.TestStorage;
import octa.storage.connection.Connection;
import octa.testing.Access;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.channel.ChannelSession;
import org.apache.sshd.server.command.Command;
import org.apache.sshd.server.keyprovider.SimpleGeneratorHostKeyProvider;
import org.apache.sshd.sftp.server.SftpSubsystem;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** SSHD's own server, for what OpenSSH cannot show without a system account: passwords, and reads that come back short. */
class OtherSftpServerIT {
    private static final String PASSWORD = "p\u00e4ss, word";

    @TempDir
    Path folder;

    private SshServer server;

    private static final class ShortReads extends SftpSubsystemFactory {
        @Override
        public Command createSubsystem(ChannelSession channel) {
            return new SftpSubsystem(channel, this) {
                @Override
                protected int doRead(
                        int id,
                        String handle,
                        long offset,
                        int length,
                        byte[] into,
                        int at,
                        AtomicReference<Boolean> end)
                        throws IOException {
                    return super.doRead(id, handle, offset, Math.min(length, 5000), into, at, end);
                }
            };
        }
    }

    @BeforeEach
    void start() throws IOException {
        server = SshServer.setUpDefaultServer();
        server.setHost("127.0.0.1");
        server.setKeyPairProvider(new SimpleGeneratorHostKeyProvider());
        server.setPasswordAuthenticator((user, password, _) -> user.equals("ann") && password.equals(PASSWORD));
        server.setFileSystemFactory(new VirtualFileSystemFactory(Files.createDirectory(folder.resolve("files"))));
        server.setSubsystemFactories(List.of(new ShortReads()));
        server.start();
    }

    @AfterEach
    void stop() throws IOException {
        server.stop(true);
    }

    private Folder open(String password) throws IOException {
        Connection connection = TestStorage.connection(
                "kind=sftp,name=other,host=127.0.0.1,user=ann,auth=password,accept_new_host_key=true,port="
                        + server.getPort() + ",known_hosts=" + folder.resolve("new/known_hosts"),
                "PASSWORD",
                TestStorage.EMPTY);
        String root = "sftp://127.0.0.1:" + server.getPort();
        Environment environment =
                new Access(root, List.of(connection), Map.of("PASSWORD", password), List.of()).environment();
        return TestStorage.of(environment, new SftpBackend(TestSettings.load(environment), environment))
                .open(root, TestStorage.ANYWHERE, new Run());
    }

    @Test
    void aPasswordLogsInAndAWrongOneIsNotShown() throws IOException {
        assertThat(BackendContract.names(open(PASSWORD))).isEmpty();
        assertThatThrownBy(() -> open("hunter2"))
                .hasMessageContaining("login as ann refused")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void readsThatComeBackShortAreCompleted() throws IOException {

        byte[] content = BackendContract.bytes(1_500_000);
        Files.write(folder.resolve("files/file"), content);
        Folder root = open(PASSWORD);
        assertThat(Arrays.mismatch(
                        BackendContract.readAll(root, BackendContract.list(root).getFirst()), content))
                .isEqualTo(-1);
    }
}
