package octa.backend.sftp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import octa.backend.BackendContract;
import octa.config.Environment;
import octa.config.TestSettings;
import octa.run.Run;
import octa.storage.Folder;
import octa.storage.TestStorage;
import octa.storage.connection.Connection;
import octa.storage.model.Entry;
import octa.storage.model.StorageException.Code;
import octa.testing.Access;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.common.util.buffer.BufferUtils;
import org.apache.sshd.common.util.buffer.ByteArrayBuffer;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.channel.ChannelSession;
import org.apache.sshd.server.command.Command;
import org.apache.sshd.server.keyprovider.SimpleGeneratorHostKeyProvider;
import org.apache.sshd.sftp.SftpModuleProperties;
import org.apache.sshd.sftp.common.SftpConstants;
import org.apache.sshd.sftp.server.SftpSubsystem;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** SSHD's own server, for what OpenSSH does not do: short reads, odd ends of folders, and dripping. */
class OtherSftpServerIT {
    private static final String PASSWORD = "p\u00e4ss, word";

    @TempDir
    Path folder;

    private SshServer server;

    /** What the server sends where it should say that a folder has ended; null to say so. */
    private volatile List<String> lastPage;

    private volatile boolean drips;

    private final class Quirks extends SftpSubsystemFactory {
        @Override
        public Command createSubsystem(ChannelSession channel) {
            return new SftpSubsystem(channel, this) {
                private boolean listing;

                @Override
                protected void doProcess(Buffer buffer, int length, int type, int id) throws IOException {
                    listing = type == SftpConstants.SSH_FXP_READDIR;
                    super.doProcess(buffer, length, type, id);
                }

                @Override
                protected void doOpen(Buffer buffer, int id) throws IOException {
                    int start = buffer.rpos();
                    if (buffer.getString().endsWith("broken")) {
                        sendStatus(prepareReply(buffer), id, SftpConstants.SSH_FX_FAILURE, "Failure");
                    } else {
                        buffer.rpos(start);
                        super.doOpen(buffer, id);
                    }
                }

                @Override
                protected void sendStatus(Buffer buffer, int id, int status, String message) throws IOException {
                    if (!listing || lastPage == null) {
                        super.sendStatus(buffer, id, status, message);
                        return;
                    }
                    buffer.putByte((byte) SftpConstants.SSH_FXP_NAME);
                    buffer.putInt(id);
                    buffer.putInt(lastPage.size());
                    for (String name : lastPage) {
                        buffer.putString(name);
                        buffer.putString(name);
                        buffer.putInt(0);
                    }
                    send(buffer);
                }

                @Override
                protected void send(Buffer buffer) throws IOException {
                    if (!drips || buffer.available() < 1000) {
                        super.send(buffer);
                        return;
                    }
                    BufferUtils.updateLengthPlaceholder(buffer, 0);
                    for (byte one : buffer.getCompactData()) {
                        out.writeBuffer(new ByteArrayBuffer(new byte[] {one})).verify();
                        LockSupport.parkNanos(50_000_000);
                    }
                }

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
        server.setSubsystemFactories(List.of(new Quirks()));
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
        Environment environment = new Access(
                        root,
                        List.of(connection),
                        Map.of(
                                "PASSWORD",
                                password,
                                "OCTA_NETWORK_TIMEOUT",
                                drips ? "2s" : "30s",
                                "OCTA_NETWORK_RETRIES",
                                "0"),
                        List.of())
                .environment();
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
    void anEmptyPageEndsAFolderAndARepeatedOneFailsIt() throws IOException {
        Files.createFile(folder.resolve("files/file"));
        lastPage = List.of();
        assertThat(BackendContract.names(open(PASSWORD))).containsExactly("file");
        lastPage = List.of(".", "..");
        assertThatThrownBy(() -> BackendContract.names(open(PASSWORD))).hasMessageContaining("repeats a page");
    }

    @Test
    void anAnswerThatDripsTimesOut() throws IOException {
        Files.write(folder.resolve("files/file"), new byte[4000]);
        drips = true;
        Folder root = open(PASSWORD);
        BackendContract.assertUnreadable(root, BackendContract.list(root).getFirst(), Code.UNREACHABLE);
    }

    @Test
    void aFileThatTheServerCannotOpenIsNotTakenForALackOfHandles() throws IOException {
        SftpModuleProperties.MAX_OPEN_HANDLES_PER_SESSION.set(server, 2);
        for (String name : List.of("a", "b", "broken", "c", "d")) {
            Files.writeString(folder.resolve("files").resolve(name), name);
        }
        Folder root = open(PASSWORD);
        List<InputStream> streams = new ArrayList<>();
        for (Entry entry : BackendContract.list(root)) {
            streams.add(root.read(entry, 0, entry.size()));
        }
        assertThatThrownBy(streams.remove(2)::readAllBytes).hasMessage("the server reports: Failure");
        assertThat(streams.reversed())
                .extracting(in -> new String(in.readAllBytes(), UTF_8))
                .containsExactly("d", "c", "b", "a");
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
