package octa.backend.azure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import octa.backend.BackendContract;
import octa.config.Environment;
import octa.config.Settings;
import octa.run.Run;
import octa.storage.Folder;
import octa.storage.TestStorage;
import octa.storage.connection.Connection;
import octa.storage.filter.Filter;
import octa.storage.listing.ListOptions;
import octa.storage.model.Checksum;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.StorageException.Code;
import octa.storage.spi.Backend;
import octa.testing.Access;
import org.junit.jupiter.api.Test;

class AzureContractIT extends BackendContract {
    @Override
    protected Azurite server() {
        return Azurite.shared();
    }

    @Override
    protected Backend backend(Settings settings, Environment environment) {
        return new AzureBackend(settings, environment);
    }

    private void assertReads(Access access) throws IOException {
        Folder root = storage(access).open(access.location(folder), TestStorage.ANYWHERE, new Run());
        assertThat(readAll(root, list(root).getFirst())).isEqualTo(bytes(10));
    }

    @Test
    void foldersOfAHierarchicalAccountAreNotFiles() throws IOException {
        server().put(folder + "/empty", bytes(0), Map.of("hdi_isfolder", "true"));
        server().put(folder + "/full", bytes(0), Map.of("Hdi_IsFolder", "true"));
        put("full/file", bytes(1));
        assertThat(names(open(folder))).containsExactly("full/file");
        assertThat(open(folder).list(ListOptions.of(Filter.NONE, 0)).files()).isEmpty();
        assertThat(names(open(folder + "/empty"))).isEmpty();
    }

    @Test
    void aKeyWithTwoSlashesIsComparedAsItIs() throws IOException {
        put("a//b", bytes(2));
        put("a/b", bytes(1));
        Folder root = open(folder);
        assertThat(names(root)).containsExactly("a//b", "a/b");
        assertThat(readAll(root, list(root).getFirst())).isEqualTo(bytes(2));
    }

    @Test
    void anArchivedBlobIsListedAndCannotBeRead() throws IOException {
        server().archive(folder + "/" + put("cold", bytes(10)));
        Folder root = open(folder);
        Entry entry = list(root).getFirst();
        assertThat(((Content.Bytes) entry.content()).isArchived(entry)).isTrue();
        assertUnreadable(root, entry, Code.ARCHIVED);
    }

    @Test
    void aMissingContainerHasItsOwnMessage() {
        Access ambient = server().ambient(server().address()).orElseThrow();
        assertThatThrownBy(() -> names(storage(ambient).open("az://absent", TestStorage.ANYWHERE, new Run())))
                .hasMessage("az://absent: no such container");
    }

    @Test
    void aSignatureToListAndReadIsEnough() throws IOException {
        put("a+b c", bytes(10));
        assertReads(Azurite.saved(server().address(), server().sas()));
        assertReads(Azurite.saved(server().address(), "?" + server().sas()));
        String connectionString =
                "BlobEndpoint=" + Azurite.endpoint(server().address()) + ";SharedAccessSignature=" + server().sas();
        assertReads(new Access(
                "az://" + Azurite.CONTAINER,
                List.of(),
                Map.of("AZURE_STORAGE_CONNECTION_STRING", connectionString),
                List.of()));
    }

    @Test
    void aConnectionWithoutASecretUsesTheAmbientKeyOrSignature() throws IOException {
        put("file", bytes(10));
        var keys = new HashMap<>(server().access().connections().getFirst().values());
        keys.remove(Connection.Key.SECRET_ENV);
        var access = new Access(
                server().access().root(), List.of(new Connection("azure", "bare", keys)), Map.of(), List.of());
        assertReads(access.with("AZURE_STORAGE_KEY", Azurite.KEY));
        assertReads(access.with("AZURE_STORAGE_SAS_TOKEN", server().sas()));
    }

    @Test
    void theContentMd5IsTheStoredChecksumWhereThereIsOne() throws IOException {
        put("a", "123456789".getBytes(UTF_8));
        server().putWithoutChecksum(folder + "/b", bytes(9));
        assertThat(list(open(folder)))
                .extracting(Entry::checksums)
                .containsExactly(
                        List.of(new Checksum(Checksum.Algorithm.MD5, "25f9e794323b453885f5181f1b624d0b")), List.of());
    }
}
