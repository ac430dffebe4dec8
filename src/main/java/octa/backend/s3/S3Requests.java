package octa.backend.s3;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.function.Consumer;
import octa.backend.http.Download;
import octa.backend.http.HttpFailures;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3ServiceClientConfiguration;
import software.amazon.awssdk.services.s3.model.ChecksumMode;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.RequestPayer;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Sends one bucket's requests, and follows the bucket when an answer says that it is in another region. */
final class S3Requests {
    private interface Request<T> {
        T send(Home home) throws IOException, S3Refusal;
    }

    private record Home(String region, Optional<SignedRequests> direct) {}

    private final String bucket;
    private final S3Setup setup;
    private final @Nullable RequestPayer payer;
    private volatile @Nullable Home home;

    S3Requests(String bucket, S3Setup setup) {
        this.bucket = bucket;
        this.setup = setup;
        this.payer = setup.requesterPays() ? RequestPayer.REQUESTER : null;
    }

    void list(ListObjectsV2Request.Builder request, ListingXml answer) throws StorageException {
        var _ = call(at -> setup.client()
                .listObjectsV2(request.bucket(bucket)
                        .requestPayer(payer)
                        .overrideConfiguration(
                                in(at).andThen(one -> one.putExecutionAttribute(ListingXml.READER, answer)))
                        .build()));
    }

    Download send(ObjectRequest request) throws StorageException {
        return call(at -> at.direct().isPresent() ? at.direct().get().send(request) : throughClient(request, at));
    }

    /** The answer to a HEAD has no body, and may name no region. The refusal of a listing does. */
    Download describe(String key) throws StorageException {
        Home asked = home;
        try {
            return send(ObjectRequest.describe(key));
        } catch (StorageException e) {
            if (e.code() != StorageException.Code.IO_ERROR) {
                throw e;
            }
            try {
                list(ListObjectsV2Request.builder().prefix(key).maxKeys(1), new ListingXml(false));
            } catch (StorageException _) {
                // The reader may have no right to list, and the region has been noted by then.
            }
            Home found = home;
            if (found == null || found.region().equals(asked == null ? setup.region() : asked.region())) {
                throw e;
            }
            return send(ObjectRequest.describe(key));
        }
    }

    private Download throughClient(ObjectRequest object, Home at) {
        if (object.method() == SdkHttpMethod.GET) {
            var body = setup.client()
                    .getObject(get -> get.bucket(bucket)
                            .key(object.key())
                            .ifMatch(object.version())
                            .range(object.range())
                            .requestPayer(payer)
                            .overrideConfiguration(in(at)));
            return download(body.response().sdkHttpResponse(), body);
        }
        var answer = setup.client()
                .headObject(head -> head.bucket(bucket)
                        .key(object.key())
                        .ifMatch(object.version())
                        .checksumMode(object.asksChecksums() ? ChecksumMode.ENABLED : null)
                        .partNumber(object.part())
                        .requestPayer(payer)
                        .overrideConfiguration(in(at)));
        return download(answer.sdkHttpResponse(), InputStream.nullInputStream());
    }

    private static Download download(SdkHttpResponse head, InputStream body) {
        return new Download(
                head.statusCode(),
                name -> head.firstMatchingHeader(name).orElse(null),
                head.firstMatchingHeader("ETag").orElse(null),
                body,
                body);
    }

    /** One client serves every bucket of a connection, so a request names its own region. */
    private Consumer<AwsRequestOverrideConfiguration.Builder> in(Home at) {
        return request -> {
            if (!at.region().equals(setup.region())) {
                request.addPlugin(
                        client -> ((S3ServiceClientConfiguration.Builder) client).region(Region.of(at.region())));
            }
        };
    }

    private <T> T call(Request<T> request) throws StorageException {
        try {
            Home known = home;
            Home first = known != null ? known : moveTo(setup.region());
            try {
                return attempt(request, first);
            } catch (S3Refusal e) {
                return attempt(request, moveTo(e.otherRegion(first.region()).orElseThrow(() -> e)));
            }
        } catch (S3Refusal e) {
            throw e.toFailure();
        } catch (IOException | RuntimeException e) {
            throw HttpFailures.of(e);
        }
    }

    private static <T> T attempt(Request<T> request, Home at) throws IOException, S3Refusal {
        try {
            return request.send(at);
        } catch (S3Exception e) {
            throw S3Refusal.of(e);
        }
    }

    private Home moveTo(String region) throws StorageException {
        // A directory bucket's host does not exist in another region, so no server could name the right one.
        String own = setup.endpoint().isPresent()
                ? region
                : AwsRegions.ofDirectoryBucket(bucket).orElse(region);
        if (!own.equals(region)) {
            throw new StorageException(
                    StorageException.Code.NOT_FOUND,
                    "this directory bucket's zone is in " + own + ", not in " + region + "; set AWS_REGION=" + own
                            + ", or the connection's region");
        }
        var moved = new Home(region, SignedRequests.to(bucket, region, setup));
        home = moved;
        return moved;
    }
}
