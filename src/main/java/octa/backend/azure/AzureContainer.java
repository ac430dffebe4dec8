package octa.backend.azure;

import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.HttpMethod;
import com.azure.core.http.HttpRequest;
import com.azure.core.http.HttpResponse;
import com.azure.core.http.rest.PagedIterable;
import com.azure.core.http.rest.PagedResponse;
import com.azure.core.util.Context;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.models.AccessTier;
import com.azure.storage.blob.models.BlobItem;
import com.azure.storage.blob.models.BlobItemProperties;
import com.azure.storage.blob.models.BlobListDetails;
import com.azure.storage.blob.models.BlobProperties;
import com.azure.storage.blob.models.BlobType;
import com.azure.storage.blob.models.CopyStatusType;
import com.azure.storage.blob.models.ListBlobsOptions;
import com.azure.storage.common.Utility;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import octa.backend.bucket.Bucket;
import octa.backend.bucket.Checksums;
import octa.backend.http.Download;
import octa.backend.http.HttpFailures;
import octa.storage.connection.WebAddress;
import octa.storage.listing.Listing;
import octa.storage.model.CanonicalLocation;
import octa.storage.model.Checksum;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import org.jspecify.annotations.Nullable;

record AzureContainer(BlobContainerClient client, WebAddress url) implements Bucket {
    private static final HttpHeaderName VERSION = HttpHeaderName.fromString("x-ms-version");
    private static final HttpHeaderName HIERARCHICAL = HttpHeaderName.fromString("x-ms-is-hns-enabled");

    @Override
    public CanonicalLocation place(String path) {
        return new CanonicalLocation("az://" + url.identity(), path);
    }

    @Override
    public String endpoint() {
        return url.toString();
    }

    /** A hierarchical account sorts the slash before every other character. */
    @Override
    public boolean listsInOrder() {
        return false;
    }

    @Override
    public boolean canStartAfter() {
        return true;
    }

    /** If the account's kind is not known, the listing's own checks still show a wrong order, but only where it looks. */
    @Override
    public boolean suitsSplitting(boolean skipsKeys) {
        String hierarchical;
        try {
            hierarchical = call(() -> client.getAccountInfoWithResponse(null, Context.NONE))
                    .getHeaders()
                    .getValue(HIERARCHICAL);
        } catch (StorageException e) {
            return !skipsKeys;
        }
        return hierarchical == null ? !skipsKeys : hierarchical.equalsIgnoreCase("false");
    }

    @Override
    public Optional<String> checksumCaveat() {
        return Optional.of("Azure's Content-MD5 may have been supplied by the uploader and never verified");
    }

    @Override
    public Listing list(String prefix, @Nullable String after, @Nullable String token, boolean recursive)
            throws StorageException {
        try {
            return page(prefix, after, token, recursive);
        } catch (StorageException e) {
            // A hierarchical account refuses a prefix that leads through a file. A flat one lists nothing under it.
            boolean refused = e.code() == Code.IO_ERROR || e.code() == Code.NOT_FOUND;
            if (refused
                    && after == null
                    && token == null
                    && !prefix.isEmpty()
                    && isFile(prefix.substring(0, prefix.length() - 1))) {
                return new Listing(List.of(), List.of(), null);
            }
            throw e;
        }
    }

    private boolean isFile(String key) {
        try {
            var _ = describe(key);
            return true;
        } catch (StorageException e) {
            return false;
        }
    }

    private Listing page(String prefix, @Nullable String after, @Nullable String token, boolean recursive)
            throws StorageException {
        var options = new ListBlobsOptions()
                .setStartFrom(after)
                .setPrefix(prefix.isEmpty() ? null : prefix)
                .setDetails(new BlobListDetails().setRetrieveMetadata(true).setRetrieveCopy(true));
        PagedResponse<BlobItem> page = call(() -> {
            PagedIterable<BlobItem> all =
                    recursive ? client.listBlobs(options, null) : client.listBlobsByHierarchy("/", options, null);
            return (token == null ? all.iterableByPage() : all.iterableByPage(token))
                    .iterator()
                    .next();
        });
        List<Blob> blobs = new ArrayList<>();
        List<String> folders = new ArrayList<>();
        for (BlobItem item : page.getValue()) {
            if (Objects.equals(item.isPrefix(), true)) {
                folders.add(item.getName());
                continue;
            }
            BlobItemProperties is = item.getProperties();
            long size = Objects.requireNonNullElse(is.getContentLength(), Entry.UNKNOWN_SIZE);
            if (isFolder(item.getMetadata(), size)) {
                folders.add(item.getName().endsWith("/") ? item.getName() : item.getName() + "/");
            } else {
                blobs.add(blob(
                        item.getName(),
                        size,
                        is.getLastModified(),
                        is.getETag(),
                        coversTheBytes(is.getBlobType(), is.getCopyStatus()) ? is.getContentMd5() : null,
                        is.getAccessTier()));
            }
        }
        String next = page.getContinuationToken();
        boolean nothing =
                after == null && token == null && page.getValue().isEmpty() && (next == null || next.isEmpty());
        if (nothing && !prefix.isEmpty() && isEmptyFolder(prefix.substring(0, prefix.length() - 1))) {
            folders.add(prefix);
        }
        return new Listing(blobs, folders, next);
    }

    /** In a hierarchical account a folder's own blob has no slash, so it is not listed under its prefix. */
    private boolean isEmptyFolder(String key) throws StorageException {
        try {
            BlobProperties is = properties(key);
            return isFolder(is.getMetadata(), is.getBlobSize());
        } catch (StorageException e) {
            if (e.code() == Code.NOT_FOUND) {
                return false;
            }
            throw e;
        }
    }

    private static boolean isFolder(@Nullable Map<String, String> metadata, long size) {
        return size <= 0
                && metadata != null
                && metadata.entrySet().stream()
                        .anyMatch(pair -> pair.getKey().equalsIgnoreCase("hdi_isfolder")
                                && "true".equalsIgnoreCase(pair.getValue()));
    }

    @Override
    public Blob describe(String key) throws StorageException {
        BlobProperties is = properties(key);
        if (isFolder(is.getMetadata(), is.getBlobSize())) {
            throw new StorageException(Code.NOT_A_FILE, "is a folder, not a file");
        }
        return blob(
                key,
                is.getBlobSize(),
                is.getLastModified(),
                is.getETag(),
                coversTheBytes(is.getBlobType(), is.getCopyStatus()) ? is.getContentMd5() : null,
                is.getAccessTier());
    }

    /** A page or append blob keeps its Content-MD5 when it is written to, and a copy gets its source's before the bytes. */
    private static boolean coversTheBytes(@Nullable BlobType type, @Nullable CopyStatusType copy) {
        return type == BlobType.BLOCK_BLOB && (copy == null || copy == CopyStatusType.SUCCESS);
    }

    private BlobProperties properties(String key) throws StorageException {
        return call(() -> client.getBlobClient(key).getProperties());
    }

    private static Blob blob(
            String key,
            long size,
            @Nullable OffsetDateTime modified,
            @Nullable String eTag,
            byte @Nullable [] md5,
            @Nullable AccessTier tier) {
        return new Blob(
                key,
                size,
                modified == null ? null : modified.toInstant(),
                eTag,
                Checksums.of(Checksum.Algorithm.MD5, md5),
                AccessTier.ARCHIVE.equals(tier));
    }

    /** The SDK's own stream buffers blocks and retries by itself, so a read is one GET through its signing pipeline. */
    @Override
    public Download get(String key, @Nullable String version, @Nullable String range) throws StorageException {
        var request = new HttpRequest(HttpMethod.GET, url + "/" + Utility.urlEncode(key))
                .setHeader(VERSION, client.getServiceVersion().getVersion())
                // The signature covers this header, and goes wrong without it.
                .setHeader(HttpHeaderName.CONTENT_LENGTH, "0");
        if (version != null) {
            request.setHeader(HttpHeaderName.IF_MATCH, '"' + Download.bareTag(version) + '"');
        }
        if (range != null) {
            request.setHeader(HttpHeaderName.RANGE, range);
        }
        HttpResponse answer = call(() -> client.getHttpPipeline().sendSync(request, Context.NONE));

        return new Download(
                answer.getStatusCode(),
                header -> answer.getHeaderValue(HttpHeaderName.fromString(header)),
                answer.getHeaderValue(HttpHeaderName.ETAG),
                answer.getBodyAsInputStreamSync(),
                answer);
    }

    private static <T> T call(Supplier<T> request) throws StorageException {
        try {
            return request.get();
        } catch (RuntimeException e) {
            throw HttpFailures.of(e);
        }
    }
}
