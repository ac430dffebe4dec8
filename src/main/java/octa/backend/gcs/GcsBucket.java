package octa.backend.gcs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.api.client.http.HttpResponseException;
import com.google.api.gax.paging.Page;
import com.google.auth.Credentials;
import com.google.cloud.BaseServiceException;
import com.google.cloud.NoCredentials;
import com.google.cloud.storage.BlobInfo;
import com.google.cloud.storage.Storage;
import com.google.cloud.storage.Storage.BlobField;
import com.google.cloud.storage.Storage.BlobListOption;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import octa.backend.bucket.Bucket;
import octa.backend.bucket.Checksums;
import octa.backend.http.Download;
import octa.backend.http.HttpFailures;
import octa.backend.http.Transport;
import octa.storage.connection.WebAddress;
import octa.storage.listing.Listing;
import octa.storage.model.CanonicalLocation;
import octa.storage.model.Checksum;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

final class GcsBucket implements Bucket {
    private static final BlobField[] FIELDS = {
        BlobField.NAME, BlobField.SIZE, BlobField.UPDATED, BlobField.GENERATION, BlobField.MD5HASH, BlobField.CRC32C
    };

    private final String name;
    private final WebAddress server;
    private final Storage client;
    private final Credentials credentials;
    private final Transport transport;

    GcsBucket(String name, WebAddress server, Storage client, Credentials credentials, Transport transport) {
        this.name = name;
        this.server = server;
        this.client = client;
        this.credentials = credentials;
        this.transport = transport;
    }

    @Override
    public CanonicalLocation place(String path) {
        String bucket = server.identity() + "/" + name;
        // Google's buckets can also be reached through the S3 protocol.
        return new CanonicalLocation("gs://" + bucket, path, Set.of("s3://" + bucket));
    }

    @Override
    public String endpoint() {
        return server.toString();
    }

    @Override
    public boolean canStartAfter() {
        return true;
    }

    @Override
    public boolean listsInOrder() {
        return server.equals(GcsSetup.GOOGLE);
    }

    @Override
    public Listing list(String prefix, @Nullable String after, @Nullable String token, boolean recursive)
            throws StorageException {
        List<BlobListOption> options = new ArrayList<>(List.of(BlobListOption.fields(FIELDS)));
        if (!prefix.isEmpty()) {
            options.add(BlobListOption.prefix(prefix));
        }
        if (after != null) {
            options.add(BlobListOption.startOffset(after));
        }
        if (token != null) {
            options.add(BlobListOption.pageToken(token));
        }
        if (!recursive) {
            options.add(BlobListOption.currentDirectory());
        }
        return call(() -> {
            Page<? extends BlobInfo> page = client.list(name, options.toArray(BlobListOption[]::new));
            List<Blob> blobs = new ArrayList<>();
            List<String> folders = new ArrayList<>();
            for (BlobInfo item : page.getValues()) {
                if (item.isDirectory()) {
                    folders.add(item.getName());
                } else {
                    blobs.add(blob(item));
                }
            }
            return new Listing(blobs, folders, page.getNextPageToken());
        });
    }

    @Override
    public Blob describe(String key) throws StorageException {
        List<Blob> found = call(() -> {
            BlobInfo item = client.get(name, key, Storage.BlobGetOption.fields(FIELDS));
            return item == null ? List.of() : List.of(blob(item));
        });
        if (found.isEmpty()) {
            throw HttpFailures.ofStatus(HttpURLConnection.HTTP_NOT_FOUND, null);
        }
        return found.getFirst();
    }

    /** A listing leaves out the hashes of an object under a customer-managed key. */
    @Override
    public List<Checksum> checksums(String key, Entry entry) throws StorageException {
        if (!entry.checksums().isEmpty()) {
            return entry.checksums();
        }
        Blob now = describe(key);
        if (!Objects.equals(now.version(), entry.version())) {
            throw StorageException.changed();
        }
        return now.checksums();
    }

    private static Blob blob(BlobInfo item) {
        List<Checksum> checksums = new ArrayList<>(Checksums.ofBase64(Checksum.Algorithm.MD5, item.getMd5()));
        checksums.addAll(Checksums.ofBase64(Checksum.Algorithm.CRC32C, item.getCrc32c()));
        OffsetDateTime updated = item.getUpdateTimeOffsetDateTime();
        return new Blob(
                item.getName(),
                Objects.requireNonNullElse(item.getSize(), Entry.UNKNOWN_SIZE),
                updated == null ? null : updated.toInstant(),
                Objects.toString(item.getGeneration(), null),
                List.copyOf(checksums),
                false);
    }

    /** The client's own channel resumes by itself and hides the headers that a read is checked by, so this is one GET. */
    @Override
    public Download get(String key, @Nullable String version, @Nullable String range) throws StorageException {
        Map<String, List<String>> login = login();
        try {
            HttpURLConnection request = transport.open(URI.create(server + "/download/storage/v1/b/" + name + "/o/"
                            + URLEncoder.encode(key, UTF_8).replace("+", "%20") + "?alt=media"
                            + (version == null ? "" : "&ifGenerationMatch=" + version))
                    .toURL());
            login.forEach((header, values) -> values.forEach(value -> request.addRequestProperty(header, value)));
            // Otherwise an object stored with Content-Encoding: gzip comes inflated.
            request.setRequestProperty("Accept-Encoding", "gzip");
            if (range != null) {
                request.setRequestProperty("Range", range);
            }
            int status = request.getResponseCode();
            if (!Transport.hasContent(status)) {
                var _ = Transport.errorText(request);
                throw HttpFailures.ofStatus(status, null, request.getHeaderField("Retry-After"));
            }
            return Transport.download(request, "x-goog-generation");
        } catch (IOException | RuntimeException e) {
            throw HttpFailures.of(e);
        }
    }

    /** The headers that carry the token, which is fetched when it is missing or has expired. */
    private Map<String, List<String>> login() throws StorageException {
        if (credentials instanceof NoCredentials) {
            return Map.of();
        }
        try {
            return credentials.getRequestMetadata(server.url());
        } catch (IOException | RuntimeException e) {
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof HttpResponseException answer) {
                    boolean outage = answer.getStatusCode() == 429 || answer.getStatusCode() >= 500;
                    throw outage
                            ? HttpFailures.ofStatus(answer.getStatusCode(), null)
                            : HttpFailures.loginRefused(null);
                }
            }
            throw HttpFailures.of(e);
        }
    }

    private <T> T call(Supplier<T> request) throws StorageException {
        login();
        try {
            return request.get();
        } catch (BaseServiceException e) {
            // The client returns null for a missing object, so this is the bucket.
            if (e.getCode() == HttpURLConnection.HTTP_NOT_FOUND) {
                throw HttpFailures.noSuchBucket("bucket");
            }
            String retryAfter = e.getCause() instanceof HttpResponseException answer
                    ? answer.getHeaders().getRetryAfter()
                    : null;
            throw e.getCode() >= 300
                    ? HttpFailures.ofStatus(e.getCode(), e.getReason(), retryAfter)
                    : HttpFailures.of(e);
        } catch (RuntimeException e) {
            throw HttpFailures.of(e);
        }
    }
}
