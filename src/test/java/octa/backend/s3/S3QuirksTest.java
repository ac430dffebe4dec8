package octa.backend.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import octa.backend.bucket.BucketQuirks;
import octa.backend.bucket.FakeServer;
import octa.compare.FolderComparer;
import octa.compare.model.CompareRequest;
import octa.compare.model.Comparison;
import octa.compare.model.RowSelection;
import octa.config.Environment;
import octa.config.Settings;
import octa.manifest.Manifests;
import octa.run.Run;
import octa.shard.Plan;
import octa.shard.Planner;
import octa.shard.ShardFiles;
import octa.shard.ShardRunner;
import octa.storage.Storage;
import octa.storage.TestStorage;
import octa.storage.connection.Connection;
import octa.storage.filter.Filter;
import octa.storage.listing.ListOptions;
import octa.storage.model.Checksum;
import octa.storage.model.Checksum.Algorithm;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import octa.storage.spi.Backend;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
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
        String tag = headers[1];
        server.then(
                200,
                "<ListBucketResult><Name>exports</Name><Contents><Key>p/a</Key><Size>10</Size><ETag>" + tag
                        + "</ETag></Contents></ListBucketResult>");
        Entry entry = store("p").list(null, true).files().getFirst();
        server.then(200, "", headers);
        return ((Content.Bytes) entry.content()).checksums(entry);
    }

    private List<Checksum> ofWholeObject(String... headers) throws StorageException {
        return checksums(headers).stream()
                .filter(checksum -> checksum.parts() == 0)
                .toList();
    }

    @Test
    void anETagIsAnMd5OnlyForOnePartWithoutAKeyOfItsOwn() throws IOException {
        assertThat(checksums("ETag", MD5, "x-amz-server-side-encryption", "AES256"))
                .containsExactly(new Checksum(Algorithm.MD5, MD5));
        assertThat(checksums("ETag", MD5 + "-2")).containsExactly(new Checksum(Algorithm.MD5, MD5, 2, 0));
        assertThat(checksums("ETag", MD5, "x-amz-server-side-encryption", "aws:kms"))
                .isEmpty();
        assertThat(checksums("ETag", MD5, "x-amz-server-side-encryption-customer-algorithm", "AES256"))
                .isEmpty();
    }

    @Test
    void aMultipartObjectsChecksumCountsOnlyIfItCoversTheWholeObject() throws IOException {
        String parts = MD5 + "-2";
        assertThat(ofWholeObject(
                        "ETag", parts, "x-amz-checksum-crc32", "y/Q5Jg==", "x-amz-checksum-type", "FULL_OBJECT"))
                .containsExactly(new Checksum(Algorithm.CRC32, "cbf43926"));
        assertThat(ofWholeObject("ETag", parts, "x-amz-checksum-crc64nvme", "rosUhgp5mIg="))
                .containsExactly(new Checksum(Algorithm.CRC64NVME, "ae8b14860a799888"));
        assertThat(ofWholeObject("ETag", parts, "x-amz-checksum-crc32", "y/Q5Jg==", "x-amz-checksum-type", "COMPOSITE"))
                .isEmpty();
        assertThat(ofWholeObject("ETag", parts, "x-amz-checksum-crc32", "y/Q5Jg=="))
                .isEmpty();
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
    void anotherVersionsChecksumIsNotTaken() throws IOException {
        Entry entry = listed();
        server.then(200, "", "ETag", MD5);
        assertFails(() -> ((Content.Bytes) entry.content()).checksums(entry), Code.CHANGED);
    }

    @Test
    void aGzipObjectIsReadAsItIsStored() throws IOException {
        Entry entry = listed();
        FakeServer.Answer inflating =
                exchange -> ("gzip".equals(exchange.getRequestHeaders().getFirst("Accept-Encoding"))
                                ? FakeServer.of(
                                        200,
                                        exchange.getRequestMethod().equals("GET") ? TEN_BYTES : "",
                                        "ETag",
                                        "7",
                                        "Content-Encoding",
                                        "gzip",
                                        "Content-Length",
                                        "10")
                                : FakeServer.of(200, "far more than ten bytes", "ETag", "7"))
                        .give(exchange);
        server.then(inflating).then(inflating);
        assertThat(read(entry, 0, 10)).isEqualTo(TEN_BYTES);
        assertThat(store("p/file").asFile().size()).isEqualTo(10);
        assertThat(server.requests().getLast().headers().getFirst("Authorization"))
                .doesNotContain("accept-encoding");
        assertThat(server.requests().getFirst().headers()).doesNotContainKey("Accept-encoding");
    }

    @Test
    void aGatewayThatCompressesIsAskedAgainNotTo() throws IOException {
        Entry entry = listed();
        server.then(200, "packed", "ETag", "W/\"7\"", "Content-Encoding", "gzip")
                .then(200, TEN_BYTES, "ETag", "7");
        assertThat(read(entry, 0, 10)).isEqualTo(TEN_BYTES);
        assertThat(server.requests().getLast().headers().getFirst("Accept-Encoding"))
                .isEqualTo("identity");
    }

    @Test
    void aRequesterWhoPaysSaysSoInEverySignedRequest() throws IOException {
        server.then(page(null, "p/file")).then(200, TEN_BYTES).then(200, "");
        Entry entry = store(location("p"), saved(S3Backend.REQUESTER_PAYS, "true"))
                .list(null, true)
                .files()
                .getFirst();
        read(entry, 0, 10);
        ((Content.Bytes) entry.content()).checksums(entry);
        assertThat(server.requests()).hasSize(3).allSatisfy(request -> {
            assertThat(request.headers().getFirst("x-amz-request-payer")).isEqualTo("requester");
            assertThat(request.headers().getFirst("Authorization")).contains("x-amz-request-payer");
        });
        listed();
        assertThat(server.requests().getLast().headers().getFirst("x-amz-request-payer"))
                .isNull();
    }

    @Test
    void anObjectInAnArchiveClassIsFlaggedUntilItIsRestored() throws IOException {
        server.then(200, """
                <ListBucketResult><Name>exports</Name>
                <Contents><Key>p/a</Key><Size>1</Size><StorageClass>DEEP_ARCHIVE</StorageClass></Contents>
                <Contents><Key>p/b</Key><Size>1</Size><StorageClass>GLACIER</StorageClass>
                  <RestoreStatus><IsRestoreInProgress>true</IsRestoreInProgress></RestoreStatus></Contents>
                <Contents><Key>p/c</Key><Size>1</Size><StorageClass>GLACIER</StorageClass>
                  <RestoreStatus><RestoreExpiryDate>2030-01-01T00:00:00.000Z</RestoreExpiryDate></RestoreStatus></Contents>
                <Contents><Key>p/d</Key><Size>1</Size><StorageClass>GLACIER_IR</StorageClass></Contents>
                </ListBucketResult>""");
        assertThat(store("p").list(null, true).files())
                .extracting(entry -> ((Content.Bytes) entry.content()).isArchived(entry))
                .containsExactly(true, true, false, false);
    }

    @Test
    void twoUsersOfOneServerMayBeTwoTenants() throws IOException {
        var place = store("p").place();
        variables.put("AWS_ACCESS_KEY_ID", "another");
        assertThat(store("p").place()).isNotEqualTo(place).matches(place::mayBe);
        assertThat(store("p").place().serverWithoutLogin()).isEqualTo(place.serverWithoutLogin());
        assertThat(store("s3://imports/p", null).place().mayBe(place)).isFalse();
        variables.remove("AWS_ENDPOINT_URL_S3");
        var onAmazon = store("p").place();
        variables.put("AWS_ACCESS_KEY_ID", "id");
        assertThat(store("p").place()).isEqualTo(onAmazon);
    }

    @Test
    void anAccessPointsAliasMayBeAnyOfAmazonsBuckets() throws IOException {
        var elsewhere = store("p").place();
        variables.remove("AWS_ENDPOINT_URL_S3");
        var alias = store("s3://sales-hrzrlukc5m36ft7okagglf3gmwluquse1b-s3alias/p", null)
                .place();
        assertThat(store("p").place()).isNotEqualTo(alias).matches(alias::mayBe);
        assertThat(List.of(elsewhere, store("q").place())).noneMatch(alias::mayBe);
        assertThat(store("s3://imports/p", null).place().mayBe(store("p").place()))
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "00000000000000000000000000000000-1",
                "00000000000000000000000000000000",
                "d41d8cd98f00b204e9800998ecf8427e",
                ""
            })
    void aPlaceholderIsNoChecksumAndNoVersion(String tag) throws IOException {
        server.then(
                        200,
                        "<ListBucketResult><Name>exports</Name><Contents><Key>p/a</Key><Size>10</Size><ETag>\"" + tag
                                + "\"</ETag></Contents></ListBucketResult>")
                .then(200, "", "ETag", '"' + tag + '"');
        Entry entry = store("p").list(null, true).files().getFirst();
        assertThat(entry.checksums()).isEmpty();
        assertThat(((Content.Bytes) entry.content()).checksums(entry)).isEmpty();
        assertThat(((Content.Bytes) entry.content()).versionShowsChanges(entry)).isFalse();
    }

    @Test
    void aHeadThatNamesNoRegionLeadsToAListingThatDoes() throws IOException {
        server.then(400, "")
                .then(400, error("AuthorizationHeaderMalformed"), "x-amz-bucket-region", "ap-south-1")
                .then(403, error("AccessDenied"))
                .then(200, "", "Content-Length", "10");
        assertThat(store("p/file").asFile().size()).isEqualTo(10);
        assertThat(server.requests().getLast().headers().getFirst("Authorization"))
                .contains("/ap-south-1/");
    }

    @Test
    void aDirectoryBucketsNameGivesItsRegion() {
        assertThat(Stream.of(
                                "a--usw2-az1--x-s3",
                                "a--b--apne1-az4--xa-s3",
                                "a--usw2-lax1-az1--x-s3",
                                "a--usgw1-az1--x-s3",
                                "plain")
                        .flatMap(name -> AwsRegions.ofDirectoryBucket(name).stream()))
                .containsExactly("us-west-2", "ap-northeast-1", "us-west-2", "us-gov-west-1");
        // Were a request sent all the same, it would end at the fake server.
        variables.remove("AWS_ENDPOINT_URL_S3");
        variables.put("HTTPS_PROXY", server.url());
        assertThatThrownBy(() -> store("s3://logs--usw2-az1--x-s3/p", null).list(null, true))
                .hasMessageContaining("AWS_REGION=us-west-2");
        assertThat(server.requests()).isEmpty();
    }

    @Test
    void oneNameInTwoPartitionsIsTwoPlacesThatJournalsNameAlike() throws IOException {
        variables.remove("AWS_ENDPOINT_URL_S3");
        var commercial = store("p").place();
        variables.put("AWS_REGION", "us-gov-west-1");
        var government = store("p").place();
        assertThat(government.mayBe(commercial)).isFalse();
        assertThat(government.serverWithoutLogin()).isEqualTo(commercial.server());
        variables.put("AWS_REGION", "cn-north-1");
        assertThat(List.of(commercial, government)).noneMatch(store("p").place()::mayBe);
        variables.put("AWS_ENDPOINT_URL", "https://s3-fips.us-gov-east-1.amazonaws.com");
        assertThat(store("p").place()).isEqualTo(government);
    }

    @Test
    void aShardRunsWithOtherKeysThanItsPlanHad(@TempDir Path folder) throws IOException {
        var files = new ShardFiles(() -> Manifests.MAPPER);
        var request = new CompareRequest(
                List.of(location("p"), location("q")),
                Filter.NONE,
                Set.of(),
                ListOptions.UNLIMITED,
                RowSelection.ALL,
                0);
        FakeServer.Answer one = exchange -> {
            boolean first = exchange.getRequestURI().getQuery().contains("prefix=p/");
            page(null, first ? "p/a" : "q/b").give(exchange);
        };
        IntStream.range(0, 6).forEach(_ -> server.then(one));
        Plan plan = new Planner(new FolderComparer(storage(), Manifests.FORMATS))
                .plan(request, List.of(), 1, TestStorage.ANYWHERE, new Run());
        String text = new String(files.write(plan), UTF_8);
        assertThat(text).doesNotContain(" as id");
        variables.put("AWS_ACCESS_KEY_ID", "renewed");
        // Plans used to name the key.
        String stored = text.replaceAll("(\"resolved\":\"[^\"]*/exports)", "$1 as id");
        assertThat(stored).contains(" as id/p");
        for (String json : List.of(text, stored)) {
            Path file = Files.writeString(folder.resolve("plan"), json);
            var shard = new ShardRunner.Shard(files.readPlan(file), 0, 0, null);
            Storage storage = storage();
            Comparison result = new ShardRunner(storage, new FolderComparer(storage, Manifests.FORMATS), files)
                    .run(shard, TestStorage.ANYWHERE, new Run(), _ -> {});
            assertThat(result.summary().rows().missing()).isEqualTo(2);
        }
    }

    private Storage storage() {
        var environment = new Environment(variables);
        return TestStorage.of(environment, backend(TestStorage.DEFAULTS, environment));
    }

    @Test
    void aSingleObjectIsFollowedToItsRegion() throws IOException {
        server.then(301, "", "x-amz-bucket-region", "ap-south-1").then(200, "", "Content-Length", "10");
        assertThat(store("p/file").asFile().size()).isEqualTo(10);
        assertThat(server.requests().getLast().headers().getFirst("Authorization"))
                .contains("/ap-south-1/");
    }

    @Test
    void renewedKeysAreReadAgainAndAHalfWrittenFileIsPassedOver(@TempDir Path home) throws IOException {
        variables.remove("AWS_ACCESS_KEY_ID");
        Path file = home.resolve("credentials");
        variables.put("AWS_SHARED_CREDENTIALS_FILE", file.toString());
        String keys = "[default]\naws_access_key_id = %s\naws_secret_access_key = key\n";
        Files.writeString(file, keys.formatted("first"));
        Entry entry = listed();
        for (String text : List.of(keys.formatted("second"), "", "[defa", keys.formatted("third"))) {
            Files.writeString(file, text);
            server.then(200, TEN_BYTES);
            read(entry, 0, 10);
        }
        assertThat(server.requests())
                .extracting(
                        request -> request.headers().getFirst("Authorization").split("[=/]", -1)[1])
                .containsExactly("first", "second", "second", "second", "third");
    }

    @Test
    void aPageIsReadWhateverElseItHoldsAndInAnyOrder() throws IOException {
        server.then(200, """
        <?xml version="1.0" encoding="UTF-8"?>
        <ListBucketResult xmlns="http://s3.amazonaws.com/doc/2006-03-01/"><Prefix>p/</Prefix>
          <Contents><Owner><Key>no</Key></Owner><Size>5000000000</Size><Key>p/a+b%2B%C3%A9&amp;</Key>
            <LastModified>2026-01-02T03:04:05.678Z</LastModified></Contents>
          <Contents><Key><![CDATA[p/c]]> </Key><Size>0</Size><LastModified>2026-01-02T03:04:05Z</LastModified></Contents>
          <CommonPrefixes><Prefix>p/d%20e/</Prefix></CommonPrefixes>
          <NextContinuationToken>a+b%20</NextContinuationToken><IsTruncated>true</IsTruncated>
          <EncodingType>url</EncodingType>
        </ListBucketResult>""");
        var page = store("p").list(null, false);
        assertThat(page.files())
                .extracting(file ->
                        file.path() + "|" + file.size() + "|" + file.modified().orElseThrow())
                .containsExactly("a b+\u00e9&|5000000000|2026-01-02T03:04:05.678Z", "c |0|2026-01-02T03:04:05Z");
        assertThat(page.folders()).singleElement().hasToString("d e");
        assertThat(page.next()).isEqualTo("a+b%20");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<ListBucketResult><IsTruncated>false</IsTruncated><Contents><Key>p/a</Key></Contents>",
                "<ListBucketResult><IsTruncated>false</IsTruncated><Contents><Size>1</Size></Contents></ListBucketResult>",
                "<ListBucketResult><Name>b</Name><Contents><Key>p/a</Key><Size>many</Size></Contents></ListBucketResult>",
                "<!DOCTYPE r [<!ENTITY e 'x'>]><ListBucketResult><Name>&e;</Name></ListBucketResult>",
                "<Error><Code>InternalError</Code></Error>"
            })
    void aDamagedPageIsNeverAShorterListing(String body) {
        server.then(200, body);
        assertFails(() -> store("p").list(null, true), Code.UNREACHABLE);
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
