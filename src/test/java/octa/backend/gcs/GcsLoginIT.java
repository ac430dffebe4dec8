package octa.backend.gcs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Map;
import octa.Octa;
import octa.backend.bucket.FakeServer;
import octa.backend.bucket.PrivateAuthority;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Logins that Google's client takes from the real environment. GCS and the token services are stand-ins on loopback. */
class GcsLoginIT {
    private static final String[] JSON = {"Content-Type", "application/json"};
    private static final String TOKEN = """
            {"access_token": "%s", "expires_in": 3600, "token_type": "Bearer",
             "issued_token_type": "urn:ietf:params:oauth:token-type:access_token"}""";

    @TempDir
    private Path home;

    private FakeServer gcs;
    private FakeServer tokens;

    @BeforeEach
    void start() throws IOException {
        gcs = new FakeServer().then(200, "{}", JSON);
        tokens = PrivateAuthority.server();
        Files.createDirectory(home.resolve("empty"));
    }

    @AfterEach
    void stop() {
        gcs.close();
        tokens.close();
    }

    private Octa.Result compare(String credentials) throws IOException {
        Path file = Files.writeString(home.resolve("credentials.json"), credentials);
        Octa octa = Octa.in(home)
                .with(Map.of(
                        "GOOGLE_APPLICATION_CREDENTIALS", file.toString(),
                        "SSL_CERT_FILE", PrivateAuthority.pem().toString(),
                        // A request for any other host ends here too.
                        "HTTPS_PROXY", gcs.url(),
                        "NO_PROXY", "127.0.0.1"));
        String connection = "kind=gcs,name=own,bucket=exports,allow_http=true,endpoint=" + gcs.url();
        assertThat(octa.run("--add-connection", connection).exit()).isZero();
        return octa.run("--compare-folders", "empty", "gs://exports");
    }

    private void assertListedWith(String token, Octa.Result result) {
        assertThat(gcs.requests())
                .as("%s", result)
                .extracting(request -> request.headers().getFirst("Authorization"))
                .containsExactly("Bearer " + token);
    }

    private String user() {
        return """
                {"type": "authorized_user", "client_id": "c", "client_secret": "s", "refresh_token": "of-gcloud",
                 "token_uri": "%s/token"}""".formatted(tokens.url());
    }

    @Test
    void aServiceAccountSignsForItsToken() throws IOException, NoSuchAlgorithmException {
        byte[] key = KeyPairGenerator.getInstance("RSA")
                .generateKeyPair()
                .getPrivate()
                .getEncoded();
        tokens.then(200, TOKEN.formatted("of-the-account"), JSON);
        assertListedWith("of-the-account", compare("""
                {"type": "service_account", "client_id": "1", "client_email": "reader@octa.invalid",
                 "private_key_id": "1", "token_uri": "%s/token",
                 "private_key": "-----BEGIN PRIVATE KEY-----\\n%s\\n-----END PRIVATE KEY-----\\n"}
                """.formatted(
                        tokens.url(), Base64.getEncoder().encodeToString(key))));
        assertThat(tokens.requests().getFirst().body()).contains("assertion=ey");
    }

    @Test
    void gcloudsLoginIsRefreshed() throws IOException {
        tokens.then(200, TOKEN.formatted("of-the-user"), JSON);
        assertListedWith("of-the-user", compare(user()));
        assertThat(tokens.requests().getFirst().body()).contains("refresh_token=of-gcloud");
    }

    @Test
    void aRevokedLoginIsRefused() throws IOException {
        tokens.then(400, "{\"error\": \"invalid_grant\"}", JSON);
        assertThat(compare(user()).failure()).contains("refused");
        assertThat(gcs.requests()).isEmpty();
    }

    @Test
    void aFederatedIdentityIsExchangedAndImpersonatesAnAccount() throws IOException {
        Path subject = Files.writeString(home.resolve("token"), "of-the-pod");
        tokens.then(200, TOKEN.formatted("exchanged"), JSON)
                .then(200, "{\"accessToken\": \"impersonated\", \"expireTime\": \"2999-01-01T00:00:00Z\"}", JSON);
        assertListedWith("impersonated", compare("""
                {"type": "external_account", "audience": "pool", "subject_token_type": "urn:ietf:params:oauth:token-type:jwt",
                 "token_url": "%1$s/token", "credential_source": {"file": "%2$s"},
                 "service_account_impersonation_url": "%1$s/v1/projects/-/serviceAccounts/reader@octa.invalid:generateAccessToken"}
                """.formatted(tokens.url(), subject)));
        assertThat(tokens.requests().getFirst().body()).contains("subject_token=of-the-pod");
    }
}
