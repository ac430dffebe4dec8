package octa.backend.sftp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import octa.backend.BackendContract;
import octa.backend.sftp.ssh.SshSettings;
import octa.config.Environment;
import octa.config.Settings;
import octa.run.Run;
import octa.run.Warning;
import octa.storage.Folder;
import octa.storage.Storage;
import octa.storage.TestStorage;
import octa.storage.connection.Connection;
import octa.storage.filter.Filter;
import octa.storage.listing.ListOptions;
import octa.storage.listing.Listing;
import octa.storage.model.AccessPolicy;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException.Code;
import octa.storage.spi.Backend;
import octa.storage.spi.Child;
import octa.testing.Access;
import octa.testing.Commands;
import org.junit.jupiter.api.Test;

class SftpIT extends BackendContract {
    private static final AccessPolicy SANDBOX = new AccessPolicy.Sandbox(List.of());

    @Override
    protected OpenSsh server() {
        return OpenSsh.shared();
    }

    @Override
    protected Backend backend(Settings settings, Environment environment) {
        return new SftpBackend(settings, environment);
    }

    private Path disk(String path) {
        return server().files().resolve(folder).resolve(path);
    }

    private void link(String name, String target) throws IOException {
        Files.createSymbolicLink(disk(name), Path.of(target));
    }

    private static Listing everything(Folder root) {
        return root.list(ListOptions.of(Filter.NONE, ListOptions.UNLIMITED));
    }

    @Test
    void aTildeIsTheLoginFolderAndEverySpellingIsOnePlace() throws IOException {
        put("sub/file", bytes(1));
        link("alias", "sub");
        Access access = server().access();
        String home = access.root().replace(server().files().toString(), "/~/");
        Folder viaHome = storage(access).open(home + folder + "/alias/../alias", TestStorage.ANYWHERE, new Run());
        assertThat(names(viaHome)).containsExactly("file");
        assertThat(viaHome.place()).isEqualTo(open(folder + "/sub").place());
    }

    @Test
    void linksAreFollowedAndThoseThatLeadNowhereAreReported() throws IOException {
        put("in/file", bytes(3));
        put("out/other", bytes(4));
        link("in/to-file", "file");
        link("in/to-folder", "../out");
        link("in/dangling", "/no/such/volume");
        link("in/loop", "loop");
        link("in/cycle", ".");
        Commands.run(disk("in"), Map.of(), "mkfifo", "pipe");
        var run = new Run();
        Folder root =
                storage(server().access()).open(server().access().location(folder + "/in"), TestStorage.ANYWHERE, run);
        Listing listing = everything(root);
        assertThat(listing.files())
                .extracting(file -> file.path() + " " + readAll(root, file).length)
                .containsExactly("file 3", "to-file 3", "to-folder/other 4");
        assertThat(listing.danglingLinks())
                .containsExactly(new Child.DanglingLink(EntryPath.of("dangling"), "/no/such/volume"));
        assertThat(run.warnings())
                .extracting(Warning::code)
                .containsExactlyInAnyOrder("link-cycle", "link-cycle", "special-file");
    }

    @Test
    void namesThatAreNotUtf8StayApart() throws IOException {
        server().makeFolder(folder);
        for (String last : List.of("FE", "FF")) {
            Files.writeString(Path.of(URI.create(disk("").toUri() + "bad%" + last)), last);
        }
        Folder root = open(folder);
        assertThat(list(root))
                .extracting(file -> file.path() + " " + new String(readAll(root, file), UTF_8))
                .containsExactly("bad\\xFE FE", "bad\\xFF FF");
    }

    @Test
    void manyLargeStreamsShareAServerThatAllowsOneSessionAndNoneWaitsForAnother() throws IOException {
        byte[] content = bytes(3_000_000);
        put("file", content);
        Folder root = open(folder);
        Entry entry = list(root).getFirst();
        List<InputStream> idle = new ArrayList<>();
        // Together these ask for more than all of the read-ahead.
        while (idle.size() < 64) {
            idle.add(root.read(entry, 0, content.length));
        }
        assertThat(Arrays.mismatch(readAll(root, entry), content)).isEqualTo(-1);
        assertThat(Arrays.mismatch(idle.getLast().readAllBytes(), content)).isEqualTo(-1);
        for (InputStream stream : idle) {
            stream.close();
        }
    }

    @Test
    void aFileThatChangesDuringItsReadFails() throws IOException {
        put("file", bytes(8_000_000));
        Folder root = open(folder);
        Entry entry = list(root).getFirst();
        try (InputStream in = root.read(entry, 0, entry.size())) {
            assertThat(in.readNBytes(10)).hasSize(10);
            put("file", bytes(8_000_001));
            assertThatThrownBy(in::readAllBytes).hasMessageContaining("changed");
        }
    }

    @Test
    void noLinkLeadsOutOfASandboxOrShowsWhatIsThere() throws IOException {
        put("data/file", bytes(1));
        put("data-private/secret", bytes(1));
        link("data/inside", "file");
        link("data/out", "../data-private");
        link("data/out-to-nothing", "../data-private/nothing");
        link("prefix", "data");
        Access access = server().saved(
                        server().address(),
                        Map.of(
                                SshSettings.KEY,
                                server().key("ed25519").toString(),
                                Connection.Key.PREFIX,
                                disk("prefix").toString()));
        Storage storage = storage(access);
        Listing listing = everything(storage.open(access.location(folder + "/prefix"), SANDBOX, new Run()));
        assertThat(listing.files()).extracting(file -> file.path().toString()).containsExactly("file", "inside");
        assertThat(listing.danglingLinks()).isEmpty();
        assertThat(listing.gaps())
                .extracting(gap -> gap.cause().code())
                .containsExactly(Code.OUTSIDE_SANDBOX, Code.OUTSIDE_SANDBOX);
        for (String path : List.of(
                "prefix/out",
                "prefix/out/secret",
                "prefix/out/no/such/file",
                "prefix/out-to-nothing",
                "prefix/../data-private",
                "prefix-private")) {
            String location = access.location(folder + "/" + path);
            assertThatThrownBy(() -> storage.open(location, SANDBOX, new Run()))
                    .hasMessageStartingWith(location + ": outside the sandbox");
        }
    }
}
