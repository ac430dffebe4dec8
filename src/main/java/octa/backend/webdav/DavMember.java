package octa.backend.webdav;

import com.github.sardine.DavResource;
import com.github.sardine.model.Prop;
import com.github.sardine.model.Propstat;
import com.github.sardine.model.Response;
import java.util.Date;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import octa.backend.http.Download;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/** One {@code href} of a {@code PROPFIND} answer. */
record DavMember(
        DavPath path,
        int status,
        Kind kind,
        long size,
        long modifiedNanos,
        @Nullable String etag) {
    enum Kind {
        FILE,
        FOLDER,
        UNKNOWN
    }

    private static final Pattern STATUS = Pattern.compile("\\s*\\S+\\s+([0-9]{3})\\b");
    private static final int OK = 200;

    boolean hasSize() {
        return size != Entry.UNKNOWN_SIZE;
    }

    boolean failed() {
        return status != OK;
    }

    DavMember orFail() throws StorageException {
        if (failed()) {
            throw DavFailures.ofStatus(status);
        }
        return this;
    }

    /** Sardine's resource has the status of the first group of properties only, and takes a missing type for a file. */
    static DavMember of(String href, DavPath asked, DavResource resource, Response response) {
        List<Prop> found = response.getPropstat().stream()
                .filter(group -> status(group.getStatus()) == OK && group.getProp() != null)
                .map(Propstat::getProp)
                .toList();
        Optional<Kind> kind = found.stream()
                .map(Prop::getResourcetype)
                .filter(Objects::nonNull)
                .findFirst()
                .map(type -> type.getCollection() != null ? Kind.FOLDER : Kind.FILE);
        return new DavMember(
                asked.resolve(href),
                status(response, !found.isEmpty()),
                kind.orElse(href.endsWith("/") ? Kind.FOLDER : Kind.UNKNOWN),
                Math.max(resource.getContentLength(), Entry.UNKNOWN_SIZE),
                Entry.nanos(Optional.ofNullable(resource.getModified())
                        .map(Date::toInstant)
                        .orElse(null)),
                Optional.ofNullable(resource.getEtag())
                        .map(etag -> Download.bareTag(etag.strip()))
                        .filter(etag -> !etag.isEmpty())
                        .orElse(null));
    }

    private static int status(Response response, boolean hasProperties) {
        if (response.getStatus() != null && status(response.getStatus()) != OK) {
            return status(response.getStatus());
        }
        if (hasProperties) {
            return OK;
        }
        return response.getPropstat().stream()
                .mapToInt(group -> status(group.getStatus()))
                .max()
                .orElse(OK);
    }

    private static int status(@Nullable String line) {
        Matcher status = STATUS.matcher(Objects.requireNonNullElse(line, "HTTP/1.1 200"));
        return status.lookingAt() ? Integer.parseInt(status.group(1)) : 0;
    }
}
