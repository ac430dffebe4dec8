package octa.backend.gcs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.stream.Collectors;
import octa.backend.bucket.BucketQuirks;
import octa.backend.bucket.FakeServer;
import octa.config.Environment;
import octa.config.Settings;
import octa.storage.connection.Connection;
import octa.storage.model.Checksum;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import octa.storage.spi.Backend;
import org.junit.jupiter.api.Test;

class GcsQuirksTest extends BucketQuirks {
    private static final String[] JSON = {"Content-Type", "application/json"};

    @Override
    protected Backend backend(Settings settings, Environment environment) {
        return new GcsBackend(settings, environment);
    }

    @Override
    protected Map<String, String> ambient(String url) {
        return Map.of("STORAGE_EMULATOR_HOST", url.replace("http://", ""));
    }

    @Override
    protected FakeServer.Answer page(String next, String... keys) {
        return FakeServer.of(
                200,
                Arrays.stream(keys)
                        .map(key -> "{\"bucket\":\"exports\",\"name\":\"" + key
                                + "\",\"size\":\"10\",\"generation\":\"7\"}")
                        .collect(Collectors.joining(
                                ",", "{\"items\":[", next == null ? "]}" : "],\"nextPageToken\":\"" + next + "\"}")),
                JSON);
    }

    @Override
    protected String versionHeader() {
        return "x-goog-generation";
    }

    @Test
    void aMissingBucketHasItsOwnMessage() {
        server.then(404, "{\"error\":{\"code\":404,\"message\":\"The specified bucket does not exist.\"}}", JSON);
        assertThatThrownBy(() -> store("").list(null, true)).hasMessage("no such bucket");
    }

    @Test
    void hashesThatAListingOmitsAreAskedForAtTheListedGeneration() throws IOException {
        Entry entry = listed();
        String object = "{\"bucket\":\"exports\",\"name\":\"p/file\",\"generation\":\"%d\",\"crc32c\":\"y/Q5Jg==\"}";
        server.then(200, object.formatted(7), JSON).then(200, object.formatted(8), JSON);
        var bytes = (Content.Bytes) entry.content();
        assertThat(bytes.checksums(entry)).containsExactly(new Checksum(Checksum.Algorithm.CRC32C, "cbf43926"));
        assertFails(() -> bytes.checksums(entry), StorageException.Code.CHANGED);
    }

    private Connection withSecret(String secret) {
        variables.put("GCS_KEY", secret);
        return new Connection(
                "gcs",
                "own",
                Map.of(
                        Connection.Key.ENDPOINT, server.url(),
                        Connection.Key.ALLOW_HTTP, "true",
                        Connection.Key.SECRET_ENV, "GCS_KEY"));
    }

    private Connection serviceAccount() throws NoSuchAlgorithmException {
        var generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(1024);
        String key = Base64.getEncoder()
                .encodeToString(generator.generateKeyPair().getPrivate().getEncoded());
        return withSecret("""
                {"type": "service_account", "client_id": "1", "client_email": "reader@octa.invalid",
                 "private_key_id": "1", "token_uri": "%s/token",
                 "private_key": "-----BEGIN PRIVATE KEY-----\\n%s\\n-----END PRIVATE KEY-----\\n"}
                """.formatted(server.url(), key));
    }

    @Test
    void aServiceAccountsTokenIsFetchedOnceAndSentWithListingsAndReads() throws IOException, NoSuchAlgorithmException {
        server.then(200, "{\"access_token\":\"granted\",\"expires_in\":3600}", JSON)
                .then(page(null, "p/file"))
                .then(200, TEN_BYTES);
        read(store(location("p"), serviceAccount()).list(null, true).files().getFirst(), 0, 10);
        assertThat(server.requests())
                .extracting(request -> request.headers().getFirst("Authorization"))
                .containsExactly(null, "Bearer granted", "Bearer granted");
    }

    @Test
    void aRevokedKeyIsARefusedLogin() {
        server.then(400, "{\"error\":\"invalid_grant\"}", JSON);
        assertFails(() -> store(location("p"), serviceAccount()).list(null, true), Code.LOGIN_REFUSED);
    }

    @Test
    void aSecretThatIsNoKeyIsNotRepeated() {
        assertThatThrownBy(() -> store(location("p"), withSecret("{\"private_key\": secret")))
                .hasMessage("connection own: its secret is not the JSON key of a service account")
                .hasNoCause();
    }
}
