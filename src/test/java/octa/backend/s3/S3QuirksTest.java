package octa.backend.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import octa.backend.bucket.BucketQuirks;
import octa.backend.bucket.FakeServer;
import octa.config.Environment;
import octa.config.Settings;
import octa.storage.connection.Connection;
import octa.storage.model.Checksum;
import octa.storage.model.Checksum.Algorithm;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import octa.storage.spi.Backend;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;

class S3QuirksTest extends BucketQuirks {
    private static final String MD5 = "25f9e794323b453885f5181f1b624d0b";

    @Override
    protected Backend backend(Settings settings, Environment environment) {
        return new S3Backend(settings, environment);
    }

    @Override
    protected Map<String, String> ambient(String url) {
        return Map.of("AWS_ENDPOINT_URL_S3", url, "AWS_ACCESS_KEY_ID", "id", "AWS_SECRET_ACCESS_KEY", "key");
    }

    @Override
    protected FakeServer.Answer page(String next, String... keys) {
        return FakeServer.of(
                200,
                "<ListBucketResult><Name>exports</Name><IsTruncated>" + (next != null) + "</IsTruncated>"
                        + (next == null ? "" : "<NextContinuationToken>" + next + "</NextContinuationToken>")
                        + Arrays.stream(keys)
                                .map(key ->
                                        "<Contents><Key>" + key + "</Key><Size>10</Size><ETag>\"7\"</ETag></Contents>")
                                .collect(Collectors.joining())
                        + "</ListBucketResult>");
    }

    @Override
    protected String versionHeader() {
        return "ETag";
    }

    private static String error(String code) {
        return "<Error><Code>" + code + "</Code><Message>words</Message></Error>";
    }

    @Test
    void aBucketInAnotherRegionIsFoundOnceWithoutAskingAboutTheBucket() throws IOException {
        server.then(301, error("PermanentRedirect"), "x-amz-bucket-region", "ap-south-1");
        Entry entry = listed();
        server.then(200, TEN_BYTES);
        assertThat(read(entry, 0, 10)).isEqualTo(TEN_BYTES);
        assertThat(server.requests())
                .extracting(request -> request.method() + " "
                        + request.headers().getFirst("Authorization").split("/", -1)[2])
                .containsExactly("GET us-east-1", "GET ap-south-1", "GET ap-south-1");
    }

    @Test
    void anArchivedObjectSaysSo() throws IOException {
        Entry entry = listed();
        server.then(403, error("InvalidObjectState"));
        assertFails(() -> read(entry, 0, 10), Code.ARCHIVED);
    }

    @Test
    void aListingThatIsCutShortWithoutATokenFails() {
        server.then(200, "<ListBucketResult><Name>exports</Name><IsTruncated>true</IsTruncated></ListBucketResult>");
        assertFails(() -> store("p").list(null, true), Code.IO_ERROR);
    }

    @Test
    void anObjectOfUnknownSizeIsRead() throws IOException {
        server.then(200, "<ListBucketResult><Name>exports</Name><Contents><Key>p/a</Key></Contents></ListBucketResult>")
                .then(200, TEN_BYTES);
        Entry entry = store("p").list(null, true).files().getFirst();
        assertThat(entry.hasSize()).isFalse();
        assertThat(read(entry, 0, Content.TO_END)).isEqualTo(TEN_BYTES);
    }

    @Test
    void onlyAmazonsGeneralBucketsArePromisedInOrder() throws IOException {
        assertThat(store("p").listsInOrder()).isFalse();
        variables.remove("AWS_ENDPOINT_URL_S3");
        assertThat(store("p").listsInOrder()).isTrue();
        assertThat(store("s3://logs--usw2-az1--x-s3", null).listsInOrder()).isFalse();
    }

    @Test
    void amazonsRegionalEndpointsAreOnePlace() throws IOException {
        variables.remove("AWS_ENDPOINT_URL_S3");
        var place = store("p").place();
        variables.put("AWS_ENDPOINT_URL", "https://s3.eu-west-1.amazonaws.com:443/");
        assertThat(store("p").place()).isEqualTo(place);
    }

    private List<Checksum> checksums(String... headers) throws StorageException {
        Entry entry = listed();
        server.then(200, "", headers);
        return ((Content.Bytes) entry.content()).checksums(entry);
    }

    @Test
    void anETagIsAnMd5OnlyForOnePartWithoutAKeyOfItsOwn() throws IOException {
        assertThat(checksums("ETag", MD5, "x-amz-server-side-encryption", "AES256"))
                .containsExactly(new Checksum(Algorithm.MD5, MD5));
        assertThat(checksums("ETag", MD5 + "-2")).isEmpty();
        assertThat(checksums("ETag", MD5, "x-amz-server-side-encryption", "aws:kms"))
                .isEmpty();
        assertThat(checksums("ETag", MD5, "x-amz-server-side-encryption-customer-algorithm", "AES256"))
                .isEmpty();
    }

    @Test
    void aMultipartObjectsChecksumCountsOnlyIfItCoversTheWholeObject() throws IOException {
        String parts = MD5 + "-2";
        assertThat(checksums("ETag", parts, "x-amz-checksum-crc32", "y/Q5Jg==", "x-amz-checksum-type", "FULL_OBJECT"))
                .containsExactly(new Checksum(Algorithm.CRC32, "cbf43926"));
        assertThat(checksums("ETag", parts, "x-amz-checksum-crc64nvme", "rosUhgp5mIg="))
                .containsExactly(new Checksum(Algorithm.CRC64NVME, "ae8b14860a799888"));
        assertThat(checksums("ETag", parts, "x-amz-checksum-crc32", "y/Q5Jg==", "x-amz-checksum-type", "COMPOSITE"))
                .isEmpty();
        assertThat(checksums("ETag", parts, "x-amz-checksum-crc32", "y/Q5Jg==")).isEmpty();
    }

    @Test
    void aSessionTokenIsSentWithListingsAndReads() throws IOException {
        variables.put("KEYS", "id:key:to:ken");
        server.then(page(null, "p/file")).then(200, TEN_BYTES);
        read(
                store(location("p"), saved(Connection.Key.SECRET_ENV, "KEYS"))
                        .list(null, true)
                        .files()
                        .getFirst(),
                0,
                10);
        assertThat(server.requests())
                .extracting(request -> request.headers().getFirst("x-amz-security-token"))
                .containsExactly("to:ken", "to:ken");
    }

    @Test
    void aReadIsSignedAsTheSdkWouldSignIt() throws IOException {
        variables.put("AWS_SESSION_TOKEN", "token");
        server.then(page(null, "p/a b+c*~\u00e9//../d")).then(200, TEN_BYTES);
        read(store("p").list(null, true).files().getFirst(), 0, 10);
        FakeServer.Request sent = server.requests().getLast();
        Instant time = Instant.from(DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmssX")
                .parse(sent.headers().getFirst("x-amz-date")));
        var expected = AwsV4HttpSigner.create()
                .sign(signing -> signing.identity(AwsSessionCredentials.create("id", "key", "token"))
                        .request(SdkHttpRequest.builder()
                                .method(SdkHttpMethod.GET)
                                .uri(server.url() + sent.target())
                                .build())
                        .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, "s3")
                        .putProperty(AwsV4HttpSigner.REGION_NAME, "us-east-1")
                        .putProperty(AwsV4HttpSigner.DOUBLE_URL_ENCODE, false)
                        .putProperty(AwsV4HttpSigner.NORMALIZE_PATH, false)
                        .putProperty(AwsV4HttpSigner.SIGNING_CLOCK, Clock.fixed(time, ZoneOffset.UTC)));
        assertThat(sent.target()).isEqualTo("/exports/p/a%20b%2Bc%2A~%C3%A9//../d");
        assertThat(expected.request().firstMatchingHeader("Authorization"))
                .contains(sent.headers().getFirst("Authorization"));
    }

    @Test
    void aFaultInTheSetUpIsNamedWithoutTheSecret() {
        variables.put("KEYS", "just-a-secret");
        assertThatThrownBy(() -> store(location("p"), saved(Connection.Key.SECRET_ENV, "KEYS")))
                .hasMessage("connection old: its secret is not ID:SECRET[:TOKEN]");
        assertThatThrownBy(() -> store(location("p"), saved(Connection.Key.SECRET_ENV, "UNSET")))
                .hasMessageContaining("the variable UNSET");
        assertThatThrownBy(() -> store(location("p"), saved(S3Backend.PROFILE, "typo")))
                .hasMessage("the AWS profile typo does not exist");
        assertThatThrownBy(() -> store("s3://minio:9000/exports", null)).hasMessageContaining("a bucket has no port");
        variables.put("AWS_ENDPOINT_URL_S3", "http://id:secret@127.0.0.1");
        assertThatThrownBy(() -> store("p"))
                .hasMessage("AWS_ENDPOINT_URL_S3 is not of the form https://host[:port][/path]");
    }

    private static Connection saved(Connection.Key key, String value) {
        return new Connection("s3", "old", Map.of(key, value));
    }
}
