package octa.backend.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import octa.backend.bucket.Bucket;
import octa.backend.http.HttpFailures;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttribute;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.utils.DateUtils;

/**
 * Reads one page of {@code ListObjectsV2} as a stream. The SDK builds a tree and then two copies of its model for each
 * page, which takes most of the time of comparing large buckets by checksum.
 */
final class ListingXml {
    /** Set on a request whose answer is to be read here. */
    static final ExecutionAttribute<ListingXml> READER = new ExecutionAttribute<>("octa.ListingXml");

    /** Hands a successful answer to the request's reader, and leaves the SDK an empty one. */
    static final class Interceptor implements ExecutionInterceptor {
        private final XMLInputFactory parsers = XMLInputFactory.newFactory();

        Interceptor() {
            parsers.setProperty(XMLInputFactory.SUPPORT_DTD, false);
            parsers.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        }

        @Override
        public Optional<InputStream> modifyHttpResponseContent(
                Context.ModifyHttpResponse answer, ExecutionAttributes attributes) {
            ListingXml reader = attributes.getAttribute(READER);
            if (reader == null || !answer.httpResponse().isSuccessful()) {
                return answer.responseBody();
            }
            try (InputStream body = answer.responseBody().orElseGet(InputStream::nullInputStream)) {
                reader.read(parsers.createXMLStreamReader(body));
            } catch (IOException | XMLStreamException e) {
                throw new UncheckedIOException(HttpFailures.of(e));
            }
            return Optional.of(new ByteArrayInputStream("<ListBucketResult/>".getBytes(UTF_8)));
        }
    }

    private final boolean tagsMayBeMd5;
    private final List<Bucket.Blob> blobs = new ArrayList<>();
    private final List<String> folders = new ArrayList<>();
    private boolean named;
    private boolean urlEncoded;
    private @Nullable Boolean truncated;
    private String next = "";

    ListingXml(boolean tagsMayBeMd5) {
        this.tagsMayBeMd5 = tagsMayBeMd5;
    }

    Bucket.Listing page() throws StorageException {
        if (truncated == null && !named) {
            throw HttpFailures.notUnderstood();
        }
        if (truncated != null && truncated && next.isEmpty()) {
            throw new StorageException(
                    StorageException.Code.IO_ERROR, "the server cut the listing short and gave no way to go on");
        }
        return new Bucket.Listing(blobs, folders, truncated == null || truncated ? next : null);
    }

    private void read(XMLStreamReader xml) throws XMLStreamException {
        xml.nextTag();
        while (nextChild(xml)) {
            switch (xml.getLocalName()) {
                case "Contents" -> blobs.add(blob(xml));
                case "CommonPrefixes" -> folders.add(required(textOfChild(xml, "Prefix")));
                case "IsTruncated" -> truncated = !xml.getElementText().strip().equalsIgnoreCase("false");
                case "NextContinuationToken" -> next = xml.getElementText();
                case "EncodingType" -> urlEncoded = xml.getElementText().equals("url");
                default -> {
                    named |= xml.getLocalName().equals("Name");
                    skip(xml);
                }
            }
        }
        // Reading to the end frees the connection.
        while (xml.hasNext()) {
            xml.next();
        }
        // The encoding may be named after the keys.
        if (urlEncoded) {
            blobs.replaceAll(blob -> new Bucket.Blob(
                    URLDecoder.decode(blob.key(), UTF_8),
                    blob.size(),
                    blob.modified(),
                    blob.version(),
                    blob.checksums(),
                    blob.archived()));
            folders.replaceAll(folder -> URLDecoder.decode(folder, UTF_8));
        }
    }

    private Bucket.Blob blob(XMLStreamReader xml) throws XMLStreamException {
        String key = null;
        String tag = null;
        Instant modified = null;
        long size = Entry.UNKNOWN_SIZE;
        boolean cold = false;
        boolean restored = false;
        while (nextChild(xml)) {
            switch (xml.getLocalName()) {
                case "Key" -> key = xml.getElementText();
                case "ETag" -> tag = xml.getElementText();
                case "Size" -> size = Long.parseLong(xml.getElementText());
                case "LastModified" -> modified = time(xml.getElementText());
                case "StorageClass" -> cold = isArchive(xml.getElementText());
                case "RestoreStatus" -> restored = textOfChild(xml, "RestoreExpiryDate") != null;
                default -> skip(xml);
            }
        }
        return new Bucket.Blob(
                required(key),
                size,
                modified,
                tag,
                tagsMayBeMd5 ? S3Checksums.ofTag(tag) : List.of(),
                cold && !restored);
    }

    static boolean isArchive(@Nullable String storageClass) {
        return "GLACIER".equals(storageClass) || "DEEP_ARCHIVE".equals(storageClass);
    }

    /** The usual form, {@code 2026-01-02T03:04:05.678Z}, is read by position, which is many times faster. */
    private static Instant time(String text) {
        if (text.length() != 24 || text.charAt(19) != '.' || text.charAt(23) != 'Z') {
            return DateUtils.parseIso8601Date(text);
        }
        return LocalDateTime.of(
                        number(text, 0, 4),
                        number(text, 5, 7),
                        number(text, 8, 10),
                        number(text, 11, 13),
                        number(text, 14, 16),
                        number(text, 17, 19),
                        number(text, 20, 23) * 1_000_000)
                .toInstant(ZoneOffset.UTC);
    }

    private static int number(String text, int from, int to) {
        return Integer.parseInt(text, from, to, 10);
    }

    private static String required(@Nullable String name) throws XMLStreamException {
        if (name == null) {
            throw new XMLStreamException("an item has no name");
        }
        return name;
    }

    private static @Nullable String textOfChild(XMLStreamReader xml, String name) throws XMLStreamException {
        String text = null;
        while (nextChild(xml)) {
            if (xml.getLocalName().equals(name)) {
                text = xml.getElementText();
            } else {
                skip(xml);
            }
        }
        return text;
    }

    /** False at the end of the current element. */
    private static boolean nextChild(XMLStreamReader xml) throws XMLStreamException {
        int event = xml.next();
        while (event != START_ELEMENT && event != END_ELEMENT) {
            event = xml.next();
        }
        return event == START_ELEMENT;
    }

    private static void skip(XMLStreamReader xml) throws XMLStreamException {
        for (int depth = 1; depth > 0; ) {
            depth += nextChild(xml) ? 1 : -1;
        }
    }
}
