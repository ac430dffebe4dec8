package octa.backend.s3;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import octa.storage.connection.Connection;
import octa.testing.Access;
import octa.testing.Containers;
import octa.testing.Once;
import octa.testing.Processes;
import octa.testing.TestServer;
import octa.testing.Tools;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.ChecksumAlgorithm;
import software.amazon.awssdk.services.s3.model.CompletedPart;

/** A real S3 server. It is not in the default region, so every test also follows a bucket to its own. */
public final class Minio implements TestServer {
    public static final String BUCKET = "exports";
    public static final String ID = "octa-test-id";
    public static final String SECRET = "s3cret/of+the-test-server";
    public static final int SMALLEST_PART = 5 << 20;

    public static final String REGION = "eu-west-3";
    private static final Once<Minio> SHARED = new Once<>(() -> new Minio(start()));

    private final InetSocketAddress address;
    private final S3Client client;

    private Minio(InetSocketAddress address) {
        this.address = address;
        this.client = S3Client.builder()
                .endpointOverride(URI.create(Access.httpUrl(address)))
                .forcePathStyle(true)
                .region(Region.of(REGION))
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create(ID, SECRET)))
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .serviceConfiguration(service -> service.chunkedEncodingEnabled(false))
                // The port opens a moment before the server is ready.
                .overrideConfiguration(settings -> settings.retryStrategy(retries -> retries.maxAttempts(10)))
                .httpClient(UrlConnectionHttpClient.create())
                .build();
        makeBucket(BUCKET);
    }

    public static Minio shared() {
        return SHARED.get();
    }

    private static InetSocketAddress start() throws IOException, InterruptedException {
        Map<String, String> variables = Map.of(
                "MINIO_ROOT_USER",
                ID,
                "MINIO_ROOT_PASSWORD",
                SECRET,
                "MINIO_SITE_REGION",
                REGION,
                "MINIO_API_ODIRECT",
                "off",
                "MINIO_UPDATE",
                "off",
                "MINIO_BROWSER",
                "off");
        if (Containers.available()) {
            var container = new GenericContainer<>("quay.io/minio/minio:RELEASE.2025-01-20T14-49-07Z");
            container.withEnv(variables).withCommand("server", "/data").waitingFor(Wait.forHttp("/minio/health/ready"));
            return Containers.start(container, 9000);
        }
        String minio = Tools.program("minio", Tools.INSTALL).toString();
        Path folder = Processes.scratchFolder("minio");
        InetSocketAddress address = Processes.freeAddress();
        String listen = address.getHostString() + ":" + address.getPort();
        Processes.start(
                folder,
                address,
                variables,
                List.of(minio, "server", "data", "--certs-dir", "certs", "--address", listen));
        return address;
    }

    public void makeBucket(String name) {
        client.createBucket(request -> request.bucket(name));
    }

    @Override
    public void put(String path, byte[] content) {
        client.putObject(request -> request.bucket(BUCKET).key(path), RequestBody.fromBytes(content));
    }

    public void put(String path, byte[] content, ChecksumAlgorithm checksum) {
        client.putObject(
                request -> request.bucket(BUCKET).key(path).checksumAlgorithm(checksum),
                RequestBody.fromBytes(content));
    }

    /** In two parts, each with a CRC32, so that neither the ETag nor the checksum is one of the whole object. */
    public void putInParts(String path, byte[] content) {
        String upload = client.createMultipartUpload(
                        request -> request.bucket(BUCKET).key(path).checksumAlgorithm(ChecksumAlgorithm.CRC32))
                .uploadId();
        List<CompletedPart> parts = List.of(
                part(path, upload, 1, Arrays.copyOf(content, SMALLEST_PART)),
                part(path, upload, 2, Arrays.copyOfRange(content, SMALLEST_PART, content.length)));
        client.completeMultipartUpload(request ->
                request.bucket(BUCKET).key(path).uploadId(upload).multipartUpload(whole -> whole.parts(parts)));
    }

    private CompletedPart part(String path, String upload, int number, byte[] content) {
        var answer = client.uploadPart(
                request -> request.bucket(BUCKET)
                        .key(path)
                        .uploadId(upload)
                        .partNumber(number)
                        .checksumAlgorithm(ChecksumAlgorithm.CRC32),
                RequestBody.fromBytes(content));
        return CompletedPart.builder()
                .partNumber(number)
                .eTag(answer.eTag())
                .checksumCRC32(answer.checksumCRC32())
                .build();
    }

    /** Lets anyone list and read a bucket, and nothing more. */
    public void makePublic(String bucket) {
        client.putBucketPolicy(request -> request.bucket(bucket).policy("""
                {"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Principal": "*",
                  "Action": ["s3:ListBucket", "s3:GetObject"], "Resource": ["arn:aws:s3:::%s", "arn:aws:s3:::%s/*"]}]}
                """.formatted(bucket, bucket)));
        client.putObject(request -> request.bucket(bucket).key("notice"), RequestBody.fromString("for all"));
    }

    @Override
    public void makeFolder(String path) {
        put(path + "/", new byte[0]);
    }

    @Override
    public void delete(String path) {
        client.deleteObject(request -> request.bucket(BUCKET).key(path));
    }

    @Override
    public InetSocketAddress address() {
        return address;
    }

    @Override
    public Access access(InetSocketAddress via) {
        return saved(via, SECRET);
    }

    @Override
    public Optional<Access> wrongLogin() {
        return Optional.of(saved(address, "not-the-secret-key"));
    }

    private static Access saved(InetSocketAddress via, String secret) {
        var connection = new Connection(
                "s3",
                "minio",
                Map.of(
                        Connection.Key.BUCKET,
                        BUCKET,
                        Connection.Key.ENDPOINT,
                        Access.httpUrl(via),
                        Connection.Key.ALLOW_HTTP,
                        "true",
                        Connection.Key.SECRET_ENV,
                        "MINIO_SECRET"));
        return new Access(
                "s3://" + BUCKET, List.of(connection), Map.of("MINIO_SECRET", ID + ":" + secret), List.of(secret));
    }

    @Override
    public Optional<Access> ambient(InetSocketAddress via) {
        return Optional.of(new Access(
                "s3://" + BUCKET,
                List.of(),
                Map.of(
                        "AWS_ENDPOINT_URL",
                        Access.httpUrl(via),
                        "AWS_ACCESS_KEY_ID",
                        ID,
                        "AWS_SECRET_ACCESS_KEY",
                        SECRET),
                List.of(SECRET)));
    }
}
