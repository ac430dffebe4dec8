package octa.backend.sftp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import octa.backend.BackendContract;
import octa.config.Environment;
import octa.run.Run;
import octa.storage.Folder;
import octa.storage.TestStorage;
import octa.storage.filter.Filter;
import octa.storage.listing.LinkMode;
import octa.storage.listing.ListOptions;
import octa.storage.listing.Listing;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.StorageException.Code;
import octa.testing.Access;
import octa.testing.Commands;
import octa.testing.Tools;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** OpenSSH with few handles, and files that are not what they were listed as. */
@Timeout(60)
class SftpLimitsIT {
    private final OpenSsh server = OpenSsh.shared();
    private final String folder = "t-" + UUID.randomUUID();

    private Folder open(Access access) throws IOException {
        Environment environment = access.environment();
        return TestStorage.of(environment, new SftpBackend(TestStorage.settings(environment.variables()), environment))
                .open(access.location(folder), TestStorage.ANYWHERE, new Run());
    }

    private Path disk(String name) throws IOException {
        server.makeFolder(folder);
        return server.files().resolve(folder).resolve(name);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-P limits"})
    void moreFilesThanHandlesAreReadInLockstepWhetherOrNotTheServerNamesItsLimit(String options) throws Exception {
        Path program = Stream.of(
                        "/usr/lib/openssh/sftp-server", "/usr/libexec/openssh/sftp-server", "/usr/libexec/sftp-server")
                .map(Path::of)
                .filter(Files::exists)
                .findFirst()
                .orElseThrow(() -> Tools.missing("sftp-server", "install openssh-sftp-server"));
        InetSocketAddress few =
                server.startAnother("ForceCommand ulimit -n 12; exec " + program + " " + options + "\n", Map.of());
        byte[] content = BackendContract.bytes(1_200_000);
        for (int i = 0; i < 40; i++) {
            server.put(folder + "/" + i + "/file", content);
        }
        Folder root = open(server.access(few).with("OCTA_NETWORK_RETRIES", "0"));
        List<InputStream> streams = new ArrayList<>();
        for (Entry entry : BackendContract.list(root)) {
            streams.add(root.read(entry, 0, entry.size()));
        }
        assertThat(streams).hasSize(40);
        for (int at = 0; at < content.length; at += 300_000) {
            for (InputStream stream : streams) {
                assertThat(Arrays.mismatch(stream.readNBytes(300_000), 0, 300_000, content, at, at + 300_000))
                        .isEqualTo(-1);
            }
        }
        for (InputStream stream : streams) {
            stream.close();
        }
    }

    @Test
    void aFileThatIsListedAsEmptyAndHasContentIsAnError() throws IOException {
        Files.createSymbolicLink(disk("made-on-demand"), Path.of("/proc/version"));
        Folder root = open(server.access());
        Entry entry = BackendContract.list(root).getFirst();
        assertThat(entry.size()).isZero();
        BackendContract.assertUnreadable(root, entry, Code.CHANGED);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 261_119, 261_120, 261_121, 522_240})
    void aFileThatEndsAtOrNearTheEndOfAReadIsWhole(int size) throws IOException {
        server.put(folder + "/file", BackendContract.bytes(size));
        Folder root = open(server.access());
        byte[] read = BackendContract.readAll(root, BackendContract.list(root).getFirst());
        assertThat(Arrays.mismatch(read, BackendContract.bytes(size))).isEqualTo(-1);
    }

    @Test
    void aFileThatBecomesAFifoFailsAndLeavesTheOthersReadable() throws IOException {
        server.put(folder + "/a", new byte[3]);
        server.put(folder + "/b", new byte[3]);
        Folder root = open(server.access().with("OCTA_NETWORK_TIMEOUT", "2s"));
        List<Entry> entries = BackendContract.list(root);
        Files.delete(disk("a"));
        Commands.run(disk(""), Map.of(), "mkfifo", "a");
        assertThatThrownBy(() -> BackendContract.readAll(root, entries.getFirst()))
                .hasMessageContaining("changed");
        assertThat(BackendContract.readAll(root, entries.getLast())).hasSize(3);
    }

    @Test
    void linksThatAreNotFollowedGiveTheirOwnText() throws IOException {
        Files.createSymbolicLink(disk("dangling"), Path.of("../no/such"));
        Files.createSymbolicLink(disk("loop"), Path.of("loop"));
        Files.createSymbolicLink(disk("up"), Path.of("/"));
        var options = ListOptions.of(Filter.NONE, ListOptions.UNLIMITED).withLinks(LinkMode.COMPARE);
        try (Listing listing = open(server.access()).list(options)) {
            assertThat(listing.files())
                    .extracting(Entry::content)
                    .containsExactly(new Content.Link("../no/such"), new Content.Link("loop"), new Content.Link("/"));
        }
    }

    @Test
    void aLargeFolderIsListedWhole() throws IOException {
        Path top = disk("");
        for (int i = 0; i < 5000; i++) {
            Files.createFile(top.resolve("f" + i));
        }
        assertThat(BackendContract.names(open(server.access()))).hasSize(5000);
    }
}
