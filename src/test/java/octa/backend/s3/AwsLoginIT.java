package octa.backend.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Map;
import octa.Octa;
import octa.Trees;
import octa.backend.bucket.FakeServer;
import octa.backend.bucket.PrivateAuthority;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Logins that the SDK takes from the real environment. S3, STS and the machine's role are stand-ins on loopback. */
class AwsLoginIT {
    private static final String EMPTY = "<ListBucketResult><IsTruncated>false</IsTruncated></ListBucketResult>";
    private static final String ROLE = """
            <%1$sResponse><%1$sResult><Credentials><AccessKeyId>of-the-role</AccessKeyId>
            <SecretAccessKey>s</SecretAccessKey><SessionToken>t</SessionToken>
            <Expiration>2999-01-01T00:00:00Z</Expiration></Credentials>
            <AssumedRoleUser><Arn>arn:aws:sts::123456789012:assumed-role/r/s</Arn></AssumedRoleUser>
            </%1$sResult></%1$sResponse>""";

    @TempDir
    Path home;

    private FakeServer s3;
    private FakeServer sts;
    private FakeServer machine;

    @BeforeEach
    void start() throws IOException {
        s3 = new FakeServer().then(200, EMPTY);
        sts = PrivateAuthority.server();
        machine = new FakeServer().then(200, """
                {"AccessKeyId": "of-the-machine", "SecretAccessKey": "s", "Token": "t", "Expiration": "2999-01-01T00:00:00Z"}""");
        Files.createDirectory(home.resolve("empty"));
    }

    @AfterEach
    void stop() {
        s3.close();
        sts.close();
        machine.close();
    }

    private Octa.Result compare(String config, Map<String, String> variables) throws IOException {
        return Octa.in(home)
                .with(Map.of(
                        "AWS_CONFIG_FILE",
                        Files.writeString(home.resolve("config"), config).toString(),
                        "HTTPS_PROXY",
                        machine.url(),
                        "NO_PROXY",
                        "127.0.0.1",
                        "AWS_REGION",
                        "eu-west-1",
                        "AWS_EC2_METADATA_DISABLED",
                        "true",
                        "AWS_ENDPOINT_URL",
                        sts.url(),
                        "AWS_ENDPOINT_URL_S3",
                        s3.url(),
                        "AWS_CONTAINER_CREDENTIALS_FULL_URI",
                        machine.url()))
                .with(variables)
                .run("--compare-folders", "empty", "s3://exports");
    }

    private void assertListedAs(String id, Octa.Result result) {
        assertThat(s3.requests()).as("%s", result).hasSize(1);
        assertThat(s3.requests().getFirst().headers().getFirst("Authorization")).contains("=" + id + "/");
    }

    @Test
    void aProfileThatFailsDoesNotLeadOnToTheMachinesRole() throws IOException {
        assertThat(compare("[profile old]\ncredential_process = false\n", Map.of("AWS_PROFILE", "old"))
                        .failure())
                .contains("the AWS profile old gave no credentials");
        assertThat(machine.requests()).isEmpty();
        assertThat(s3.requests()).isEmpty();
    }

    @Test
    void aProfileWithNoLoginUsesTheMachinesRole() throws IOException {
        assertListedAs("of-the-machine", compare("[profile old]\noutput = json\n", Map.of("AWS_PROFILE", "old")));
    }

    @Test
    void theCaBundleReachesSts() throws IOException {
        String config = """
                [default]
                role_arn = arn:aws:iam::123456789012:role/r
                source_profile = base
                [profile base]
                aws_access_key_id = base
                aws_secret_access_key = s
                """;
        assertThat(compare(config, Map.of()).failure()).contains("cannot log in", "certificate is not trusted");
        sts.then(200, ROLE.formatted("AssumeRole"));
        assertListedAs(
                "of-the-role",
                compare(config, Map.of("AWS_CA_BUNDLE", PrivateAuthority.pem().toString())));
    }

    @Test
    void aWebIdentityIsExchangedAtAnStsThatSslCertFileTrusts() throws IOException {
        sts.then(200, ROLE.formatted("AssumeRoleWithWebIdentity"));
        assertListedAs(
                "of-the-role",
                compare(
                        "",
                        Map.of(
                                "AWS_WEB_IDENTITY_TOKEN_FILE",
                                        Files.writeString(home.resolve("token"), "of-the-pod")
                                                .toString(),
                                "AWS_ROLE_ARN", "arn:aws:iam::123456789012:role/r",
                                "SSL_CERT_FILE", PrivateAuthority.pem().toString())));
        assertThat(sts.requests().getFirst().body()).contains("WebIdentityToken=of-the-pod");
    }

    @Test
    void anSsoProfileExchangesItsCachedToken() throws Exception {
        byte[] name = MessageDigest.getInstance("SHA-1").digest("work".getBytes(UTF_8));
        Trees.write(home.resolve(".aws/sso/cache/" + HexFormat.of().formatHex(name) + ".json"), """
                {"accessToken": "of-the-portal", "expiresAt": "2999-01-01T00:00:00Z"}""".getBytes(UTF_8));
        sts.then(200, """
                {"roleCredentials": {"accessKeyId": "of-sso", "secretAccessKey": "s", "sessionToken": "t",
                  "expiration": 32472144000000}}""");
        String config = """
                [default]
                sso_session = work
                sso_account_id = 123456789012
                sso_role_name = reader
                [sso-session work]
                sso_region = eu-west-1
                sso_start_url = https://portal.invalid/start
                """;
        assertListedAs(
                "of-sso",
                compare(config, Map.of("AWS_CA_BUNDLE", PrivateAuthority.pem().toString())));
        assertThat(sts.requests().getFirst().headers().getFirst("x-amz-sso_bearer_token"))
                .isEqualTo("of-the-portal");
    }

    @Test
    void aProfileOfAwsLoginUsesItsCachedSession() throws Exception {
        String session = "arn:aws:iam::123456789012:user/ann";
        Path cache = Files.createDirectory(home.resolve("cache"));
        byte[] name = MessageDigest.getInstance("SHA-256").digest(session.getBytes(UTF_8));
        Files.writeString(cache.resolve(HexFormat.of().formatHex(name) + ".json"), """
                {"accessToken": {"accessKeyId": "of-the-session", "secretAccessKey": "s", "sessionToken": "t",
                  "accountId": "123456789012", "expiresAt": "2999-01-01T00:00:00Z"},
                 "tokenType": "aws_sigv4", "refreshToken": "r", "identityToken": "i", "clientId": "c", "dpopKey": "k"}""");
        assertListedAs(
                "of-the-session",
                compare(
                        "[default]\nlogin_session = " + session + "\n",
                        Map.of("AWS_LOGIN_CACHE_DIRECTORY", cache.toString())));
    }
}
