package octa.backend.azure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import octa.backend.bucket.BucketQuirks;
import octa.backend.bucket.FakeServer;
import octa.config.Environment;
import octa.config.Settings;
import octa.storage.connection.Connection;
import octa.storage.spi.Backend;
import org.junit.jupiter.api.Test;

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
