package octa.backend.azure;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import octa.Octa;
import octa.backend.bucket.FakeServer;
import octa.backend.bucket.PrivateAuthority;
import octa.storage.connection.Connection;
import octa.testing.Access;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Entra ID logins. The account, the authority, the identity endpoint and {@code az} are all stand-ins on loopback. */
@DisabledOnOs(OS.WINDOWS)
class AzureLoginIT {
    private static final String EMPTY = "<EnumerationResults><Blobs/><NextMarker/></EnumerationResults>";

    @TempDir
    Path home;

    private FakeServer account;
    private FakeServer authority;
    private FakeServer machine;
    private Octa octa;

    @BeforeEach
    void start() throws IOException {
        account = PrivateAuthority.server();
        authority = PrivateAuthority.server();
        machine = new FakeServer();
        Files.createDirectory(home.resolve("empty"));
        az("exit 1");
        octa = Octa.in(home)
                .with(Map.of(
                        "PATH", home + ":" + System.getenv("PATH"),
                        "SSL_CERT_FILE", PrivateAuthority.pem().toString(),
                        "AZURE_AUTHORITY_HOST", authority.url(),
                        // A request for any other host would end here, and not leave the machine.
                        "HTTPS_PROXY", machine.url(),
                        "NO_PROXY", "127.0.0.1"));
    }

    @AfterEach
    void stop() {
        account.close();
        authority.close();
        machine.close();
    }

    private void az(String script) throws IOException {
        Path az = Files.writeString(home.resolve("az"), "#!/bin/sh\n" + script + "\n");
        assertThat(az.toFile().setExecutable(true)).isTrue();
    }

    private Octa.Result compare(Map<Connection.Key, String> keys, Map<String, String> variables) throws IOException {
        account.then(200, EMPTY, "Content-Type", "application/xml");
        Map<Connection.Key, String> all = new HashMap<>(
                Map.of(Connection.Key.BUCKET, "exports", Connection.Key.ENDPOINT, account.url() + "/acct"));
        all.putAll(keys);
        var access = new Access("", List.of(new Connection("azure", "own", all)), variables, List.of());
        return octa.with(access.environment().variables()).run("-v", "--compare-folders", "empty", "az://exports");
    }

    private static FakeServer.Answer token(String value) {
        return FakeServer.of(200, """
                {"access_token": "%s", "token_type": "Bearer", "expires_in": 3600, "expires_on": "4000000000"}""".formatted(value), "Content-Type", "application/json");
    }

    private static Map<String, String> principal(String variable, String value) {
        return Map.of(
                "AZURE_TENANT_ID",
                "home",
                "AZURE_CLIENT_ID",
                "app",
                variable,
                value,
                "AZURE_CLIENT_CERTIFICATE_PASSWORD",
                PrivateAuthority.PASSWORD);
    }

    private void assertListedWith(String token, Octa.Result result) {
        assertThat(account.requests()).as("%s", result).isNotEmpty();
        assertThat(account.requests().getLast().headers().getFirst("Authorization"))
                .as("%s", result)
                .isEqualTo("Bearer " + token);
    }

    @Test
    void aServicePrincipalAnswersAChallengeFromAnotherTenantWithATokenForStorageOnly() throws IOException {
        authority.then(token("at-home")).then(token("as-guest"));
        account.then(
                401,
                "",
                "WWW-Authenticate",
                "Bearer authorization_uri=" + authority.url()
                        + "/host/oauth2/authorize resource_id=https://vault.invalid");
        assertListedWith("as-guest", compare(Map.of(), principal("AZURE_CLIENT_SECRET", "hush")));
        assertThat(authority.requests())
                .extracting(FakeServer.Request::target)
                .containsExactly("/home/oauth2/v2.0/token", "/host/oauth2/v2.0/token");
        assertThat(authority.requests().getLast().body())
                .contains("client_secret=hush", "storage.azure.com")
                .doesNotContain("vault");
        assertThat(machine.requests()).isEmpty();
    }

    @Test
    void aServicePrincipalMayHaveACertificate() throws IOException {
        authority.then(token("signed"));
        assertListedWith(
                "signed",
                compare(
                        Map.of(),
                        principal(
                                "AZURE_CLIENT_CERTIFICATE_PATH",
                                PrivateAuthority.keyStore().toString())));
        assertThat(authority.requests().getFirst().body()).contains("client_assertion=");
    }

    @Test
    void aWorkloadIdentityExchangesItsTokenFile() throws IOException {
        authority.then(token("exchanged"));
        Path file = Files.writeString(home.resolve("token"), "of-the-pod\n");
        assertListedWith("exchanged", compare(Map.of(), principal("AZURE_FEDERATED_TOKEN_FILE", file.toString())));
        assertThat(authority.requests().getFirst().body()).contains("client_assertion=of-the-pod");
    }

    @Test
    void aConnectionsPrincipalThatIsRefusedFailsWithoutItsSecret() throws IOException {
        authority.then(401, "{\"error\": \"invalid_client\", \"error_description\": \"not hush-hush\"}");
        Octa.Result result = compare(
                Map.of(
                        AzureBackend.TENANT_ID,
                        "home",
                        AzureBackend.CLIENT_ID,
                        "app",
                        Connection.Key.SECRET_ENV,
                        "SECRET"),
                Map.of("SECRET", "hush-hush"));
        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.stderr())
                .contains("the service principal of connection own got no token")
                .doesNotContain("hush-hush");
        assertThat(authority.requests().getFirst().body()).contains("client_secret=hush-hush");
        assertThat(account.requests()).isEmpty();
    }

    @Test
    void aConnectionMayAskForAManagedIdentity() throws IOException {
        machine.then(token("of-the-machine"));
        assertListedWith(
                "of-the-machine",
                compare(
                        Map.of(AzureBackend.MANAGED_IDENTITY, "true", AzureBackend.CLIENT_ID, "worker"),
                        Map.of("AZURE_POD_IDENTITY_AUTHORITY_HOST", machine.url())));
        assertThat(machine.requests().getFirst().target())
                .contains("/metadata/identity/oauth2/token")
                .contains("client_id=worker");
    }

    @Test
    void aHostThatAnnouncesAnIdentityEndpointIsAsked() throws IOException {
        machine.then(token("of-the-app"));
        assertListedWith(
                "of-the-app",
                compare(Map.of(), Map.of("IDENTITY_ENDPOINT", machine.url() + "/msi", "IDENTITY_HEADER", "proof")));
        assertThat(machine.requests().getFirst().headers().getFirst("X-IDENTITY-HEADER"))
                .isEqualTo("proof");
    }

    @Test
    void azLoginGivesATokenForStorageOrTheRemedy() throws IOException {
        // Azure Arc sets these for every user of a machine. They show where an unasked request would go.
        Map<String, String> arc = Map.of("IDENTITY_ENDPOINT", machine.url(), "IMDS_ENDPOINT", machine.url());
        assertThat(compare(Map.of(), arc).stderr()).contains("run az login");
        az("echo \"{\\\"accessToken\\\": \\\"for $6\\\", \\\"expires_on\\\": 4000000000}\"");
        assertListedWith("for https://storage.azure.com", compare(Map.of(), arc));
        assertThat(machine.requests()).isEmpty();
    }
}
