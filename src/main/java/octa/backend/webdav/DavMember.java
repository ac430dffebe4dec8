package octa.backend.webdav;

import com.github.sardine.model.Multistatus;
import com.github.sardine.model.Prop;
import com.github.sardine.model.Propstat;
import com.github.sardine.model.Response;
import com.github.sardine.util.SardineUtil;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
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
    /** About a million members. */
    private static final int MAX_LISTING = 512 << 20;

    /** A relative {@code href} starts at the folder {@code asked}. */
    static List<DavMember> parse(InputStream body, DavPath asked) throws IOException {
        // Read first, since the parser would report a lost connection as bad XML.
        byte[] xml = body.readNBytes(MAX_LISTING);
        Object parsed;
        try {
            // Sardine turns external entities off.
            parsed = SardineUtil.unmarshal(new ByteArrayInputStream(xml));
        } catch (IOException | RuntimeException e) {
            throw DavFailures.malformed();
        }
        if (!(parsed instanceof Multistatus all)) {
            throw DavFailures.malformed();
        }
        List<DavMember> members = new ArrayList<>();
        for (Response response : all.getResponse()) {
            if (response.getHref().isEmpty()) {
                throw DavFailures.malformed();
            }
            response.getHref().forEach(href -> members.add(of(response, href.strip(), asked)));
        }
        return members;
    }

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

    private static DavMember of(Response response, String href, DavPath asked) {
        List<Prop> found = response.getPropstat().stream()
                .filter(group -> status(group.getStatus()) == OK && group.getProp() != null)
                .map(Propstat::getProp)
                .toList();
        Optional<Kind> kind =
                first(found, Prop::getResourcetype).map(type -> type.getCollection() != null ? Kind.FOLDER : Kind.FILE);
        return new DavMember(
                asked.resolve(href),
                status(response, !found.isEmpty()),
                kind.orElse(href.endsWith("/") ? Kind.FOLDER : Kind.UNKNOWN),
                first(found, Prop::getGetcontentlength)
                        .map(length -> text(length.getContent()))
                        .filter(digits -> digits.matches("[0-9]{1,18}"))
                        .map(Long::parseLong)
                        .orElse(Entry.UNKNOWN_SIZE),
                first(found, Prop::getGetlastmodified)
                        .map(time -> nanos(text(time.getContent())))
                        .orElse(Entry.UNKNOWN_TIME),
                first(found, Prop::getGetetag)
                        .map(etag -> Download.bareTag(text(etag.getContent())))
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

    private static <T> Optional<T> first(List<Prop> groups, Function<Prop, T> property) {
        return groups.stream().map(property).filter(Objects::nonNull).findFirst();
    }

    private static String text(List<String> content) {
        return String.join("", content).strip();
    }

    private static long nanos(String time) {
        try {
            return Entry.nanos(ZonedDateTime.parse(time, DateTimeFormatter.RFC_1123_DATE_TIME)
                    .toInstant());
        } catch (DateTimeParseException notStandard) {
            return Entry.nanos(Optional.ofNullable(SardineUtil.parseDate(time))
                    .map(Date::toInstant)
                    .orElse(null));
        }
    }
}
