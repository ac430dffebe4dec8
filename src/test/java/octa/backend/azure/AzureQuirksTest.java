package octa.backend.azure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import octa.backend.bucket.BucketQuirks;
import octa.backend.bucket.FakeServer;
import octa.config.Environment;
import octa.config.Settings;
import octa.run.Run;
import octa.storage.Folder;
import octa.storage.TestStorage;
import octa.storage.connection.Connection;
import octa.storage.filter.Filter;
import octa.storage.filter.PathRange;
import octa.storage.listing.ListOptions;
import octa.storage.listing.Listing;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import octa.storage.spi.Backend;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AzureQuirksTest extends BucketQuirks {
    private static final String CONNECTION_STRING = "AZURE_STORAGE_CONNECTION_STRING";

    @Override
    protected Backend backend(Settings settings, Environment environment) {
        return new AzureBackend(settings, environment);
    }

    @Override
    protected Map<String, String> ambient(String url) {
        return Map.of(CONNECTION_STRING, "AccountName=acct;AccountKey=a2V5;BlobEndpoint=" + url + "/acct");
    }

    @Override
    protected FakeServer.Answer page(String next, String... keys) {
        return FakeServer.of(
                200,
                "<?xml version=\"1.0\"?><EnumerationResults ContainerName=\"exports\"><Blobs>"
                        + Arrays.stream(keys)
                                .map(key -> "<Blob><Name>" + key + "</Name><Properties><Etag>7</Etag>"
                                        + "<Content-Length>10</Content-Length></Properties></Blob>")
                                .collect(Collectors.joining())
                        + "</Blobs><NextMarker>" + Objects.toString(next, "") + "</NextMarker></EnumerationResults>",
                "Content-Type",
                "application/xml");
    }

    @Override
    protected String versionHeader() {
        return "ETag";
    }

    @ParameterizedTest
    @CsvSource({
        "BlockBlob,,1",
        "BlockBlob,success,1",
        "BlockBlob,pending,0",
        "BlockBlob,aborted,0",
        "PageBlob,,0",
        "AppendBlob,,0"
    })
    void anMd5CountsOnlyOnABlockBlobThatIsNotBeingCopied(String type, String copy, int checksums) throws IOException {
        server.then(
                200,
                "<EnumerationResults><Blobs><Blob><Name>p/a</Name><Properties><Content-Length>10</Content-Length>"
                        + "<Content-MD5>JfnnlDI7RTiF9RgfG2JNCw==</Content-MD5><BlobType>" + type + "</BlobType>"
                        + (copy == null ? "" : "<CopyStatus>" + copy + "</CopyStatus>")
                        + "</Properties></Blob></Blobs></EnumerationResults>",
                "Content-Type",
                "application/xml");
        assertThat(store("p").list(null, true).files().getFirst().checksums()).hasSize(checksums);
        assertThat(server.requests().getFirst().target()).contains("include=copy");
    }

    @ParameterizedTest
    @ValueSource(ints = {400, 404, 409})
    void aFileOpensAlthoughItsNameIsRefusedAsAPrefix(int status) throws IOException {
        server.then(status, "").then(200, "", "Content-Length", "10").then(200, "", "Content-Length", "10");
        assertThatThrownBy(() -> open("p/file").list(ListOptions.of(Filter.NONE, 8)))
                .hasMessageEndingWith("not a folder");
        server.then(400, "").then(404, "");
        assertFails(() -> store("p/other").list(null, true), StorageException.Code.IO_ERROR);
    }

    @ParameterizedTest
    @CsvSource({"false,true,true", "true,true,false", "false,false,false", ",true,false"})
    void aShardSkipsKeysOnlyOnAFlatAccountThatStartsWhereItIsTold(String hierarchical, boolean obeys, boolean skips) {
        List<String> keys = IntStream.range(1000, 4000).mapToObj(n -> "p/" + n).toList();
        FakeServer.Answer account = exchange -> {
            Map<String, String> query = Stream.of(
                            exchange.getRequestURI().getQuery().split("&"))
                    .collect(Collectors.toMap(pair -> pair.split("=", 2)[0], pair -> pair.split("=", 2)[1]));
            if (query.get("restype").equals("account")) {
                (hierarchical == null
                                ? FakeServer.of(403, "")
                                : FakeServer.of(200, "", "x-ms-is-hns-enabled", hierarchical))
                        .give(exchange);
                return;
            }
            String from = query.getOrDefault("marker", obeys ? query.getOrDefault("startFrom", "") : "");
            List<String> rest =
                    keys.stream().filter(key -> key.compareTo(from) >= 0).toList();
            page(
                            rest.size() > 100 ? rest.get(100) : null,
                            rest.stream().limit(100).toArray(String[]::new))
                    .give(exchange);
        };
        IntStream.range(0, 200).forEach(_ -> server.then(account));
        var range = new PathRange(EntryPath.of("3799"), null);
        try (Listing shard = open("p").list(ListOptions.of(Filter.NONE, 8).withRange(range))) {
            assertThat(shard.files())
                    .filteredOn(file -> range.contains(file.path()))
                    .hasSize(200);
        }
        assertThat(server.requests().size() < 30).isEqualTo(skips);
        try (Listing all = open("p").list(ListOptions.of(Filter.NONE, 8))) {
            assertThat(all.files()).hasSize(3000);
        }
    }

    private Folder open(String path) {
        var environment = new Environment(variables);
        return TestStorage.of(environment, backend(TestStorage.DEFAULTS, environment))
                .open(location(path), TestStorage.ANYWHERE, new Run());
    }

    @ParameterizedTest
    @CsvSource({
        "production, AZURE_CLIENT_SECRET, takes only prod",
        "IntelliJCredential, AZURE_CLIENT_SECRET, takes only prod",
        "workloadidentitycredential, AZURE_CLIENT_SECRET, needs AZURE_FEDERATED_TOKEN_FILE",
        "EnvironmentCredential, AZURE_FEDERATED_TOKEN_FILE, needs AZURE_CLIENT_SECRET",
        "PROD, AZURE_FEDERATED_TOKEN_FILE, but AZURE_TENANT_ID is not"
    })
    void aChosenKindOfIdentityRulesOutTheOthers(String chosen, String variable, String message) {
        var environment = new Environment(Map.of("AZURE_TOKEN_CREDENTIALS", chosen, variable, "x"));
        var identities = new AzureIdentities(new Connection("azure", "", Map.of()), environment, Duration.ofSeconds(1));
        assertThatThrownBy(identities::ambient).hasMessageContaining(message);
    }

    @Test
    void anAccountIsOnePlaceHoweverItIsNamed() throws IOException {
        variables.put(CONNECTION_STRING, "DefaultEndpointsProtocol=https;AccountName=acct;AccountKey=a2V5");
        var place = store("p").place();
        variables.remove(CONNECTION_STRING);
        variables.putAll(Map.of("AZURE_STORAGE_ACCOUNT", "acct", "AZURE_STORAGE_KEY", "a2V5"));
        assertThat(store("p").place()).isEqualTo(place);
        variables.put("AZURE_STORAGE_ACCOUNT", "other");
        assertThat(store("p").place()).isNotEqualTo(place);
    }

    @Test
    void oneAccountsAmbientSignatureIsNotSentToAnother() {
        variables.putAll(Map.of("AZURE_STORAGE_ACCOUNT", "acct", "AZURE_STORAGE_SAS_TOKEN", "sv=1&sig=secret"));
        var other = new Connection(
                "azure",
                "other",
                Map.of(Connection.Key.ENDPOINT, server.url() + "/other", Connection.Key.ALLOW_HTTP, "true"));
        assertThatThrownBy(() -> store(location("p"), other).list(null, true))
                .hasMessageContaining("give it a key or SAS");
        assertThat(server.requests()).isEmpty();
    }

    @Test
    void aKeyThatEndsInSigIsAKey() throws IOException {
        variables.put("KEY", "a2Vsig==");
        server.then(page(null, "p/file"));
        store(
                        location("p"),
                        new Connection(
                                "azure",
                                "own",
                                Map.of(
                                        Connection.Key.ENDPOINT,
                                        server.url() + "/acct",
                                        Connection.Key.SECRET_ENV,
                                        "KEY")))
                .list(null, true);
        assertThat(server.requests().getFirst().headers().getFirst("Authorization"))
                .startsWith("SharedKey acct:");
    }

    @Test
    void aFaultInTheSetUpIsNamedWithoutTheSecret() {
        variables.put(CONNECTION_STRING, "just a secret");
        assertThatThrownBy(() -> store("p"))
                .hasMessage(CONNECTION_STRING + " is not a connection string for blob storage")
                .hasNoCause();
        variables.remove(CONNECTION_STRING);
        assertThatThrownBy(() -> store("p")).hasMessageStartingWith("no Azure account is named");
        variables.putAll(Map.of("AZURE_STORAGE_ACCOUNT", "acct", "AZURE_STORAGE_KEY", "not a key!"));
        assertThatThrownBy(() -> store("p"))
                .hasMessage("AZURE_STORAGE_KEY is not an Azure account key, which is Base64")
                .hasNoCause();
    }
}
