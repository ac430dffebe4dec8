package octa.backend.webdav;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import octa.backend.http.HttpFailures;
import octa.config.Environment;
import octa.storage.connection.Connection;
import octa.storage.connection.ConnectionScope;
import octa.storage.connection.WebAddress;
import octa.storage.model.CanonicalLocation;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import org.apache.http.HttpHeaders;
import org.apache.http.HttpHost;
import org.apache.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** The requests of one saved connection. */
final class DavClient {
    private static final int MAX_REDIRECTS = 5;
    private static final int MAX_PAGES_WITH_NOTHING_NEW = 100;
    private static final int MAX_MEMBERS = 1_000_000;

    private final DavHttp http;
    private final boolean allowHttp;
    private final String user;
    private final HttpHost origin;
    /** The path of the connection's {@code url}. */
    private final DavPath base;
    /** The same, with its {@code prefix}. */
    private final DavPath scope;

    record Answer(DavCall call, InputStream body) {}

    private record Page(List<DavMember> members, Optional<URI> next) {}

    DavClient(Connection connection, Environment environment, Duration timeout) {
        WebAddress url = WebDavBackend.address(connection);
        this.http = new DavHttp(connection, environment, timeout);
        this.allowHttp = connection.flag(Connection.Key.ALLOW_HTTP);
        this.user = connection.get(Connection.Key.USER).orElse("");
        this.origin = DavHttp.host(url.secure() ? "https" : "http", url.host(), url.port());
        this.base = DavPath.of(url.path());
        this.scope = DavPath.of(
                url.path() + "/" + connection.get(Connection.Key.PREFIX).orElse(""));
    }

    /** Many servers show each user a different folder at one path, so another user's only may be the same place. */
    CanonicalLocation place(DavPath path) {
        String name = origin.getHostName();
        String host = name.equals("127.0.0.1") || name.equals("[::1]") ? "localhost" : name;
        // One server answers on both default ports.
        String server = "dav:" + host + (origin.getPort() < 0 ? "" : ":" + origin.getPort());
        return new CanonicalLocation(user + "@" + server, String.join("/", path.parts()), Set.of(server));
    }

    String endpoint() {
        return origin.toURI();
    }

    /** The file or folder itself. */
    DavMember describe(DavPath path) throws StorageException {
        return propfind(path, url(path.asFile()), 0).members().stream()
                .min(Comparator.comparingInt(member -> member.path().parts().size()))
                .orElseThrow(DavFailures::malformed)
                .orFail();
    }

    /** For something that was listed without a {@code resourcetype}. It is listed itself, to see if it has members. */
    DavMember.Kind kindOf(DavPath path, DavMember listed) throws StorageException {
        if (listed.kind() != DavMember.Kind.UNKNOWN) {
            return listed.kind();
        }
        Page page = propfind(path, url(path.asFile()), 1);
        DavMember.Kind kind = listed.hasSize() ? DavMember.Kind.FILE : DavMember.Kind.UNKNOWN;
        for (DavMember member : page.members()) {
            boolean isSelf = member.path().equals(path) || member.path().equals(listed.path());
            if (!isSelf && (path.contains(member.path()) || listed.path().contains(member.path()))) {
                return DavMember.Kind.FOLDER;
            }
            if (isSelf && member.orFail().kind() != DavMember.Kind.UNKNOWN) {
                kind = member.kind();
            }
        }
        if (kind == DavMember.Kind.UNKNOWN) {
            throw new StorageException(Code.IO_ERROR, "the server does not say whether it is a file or a folder");
        }
        return page.next().isPresent() ? DavMember.Kind.FOLDER : kind;
    }

    /** The folder and its members, from all pages. */
    List<DavMember> list(DavPath folder) throws StorageException {
        Map<DavPath, DavMember> members = new LinkedHashMap<>();
        Set<URI> asked = new HashSet<>();
        int pagesWithNothingNew = 0;
        for (Optional<URI> next = Optional.of(url(folder.asFolder())); next.isPresent(); ) {
            if (!asked.isEmpty() && !isInside(base, next.get())) {
                throw new StorageException(
                        Code.IO_ERROR, "the server continues the listing at an address outside the connection's url");
            }
            if (!asked.add(next.get()) || pagesWithNothingNew > MAX_PAGES_WITH_NOTHING_NEW) {
                throw new StorageException(Code.IO_ERROR, "the pages of the server's listing never end");
            }
            int before = members.size();
            Page page = propfind(folder, next.get(), 1);
            // Pages may overlap, and each may repeat the folder. A failure on any of them counts.
            page.members()
                    .forEach(member -> members.merge(member.path(), member, (old, _) -> old.failed() ? old : member));
            if (members.size() > MAX_MEMBERS + 1) {
                throw new StorageException(
                        Code.IO_ERROR, "has more than 1,000,000 members, the limit for a WebDAV folder");
            }
            pagesWithNothingNew = members.size() > before ? 0 : pagesWithNothingNew + 1;
            next = page.next();
        }
        return List.copyOf(members.values());
    }

    /** The answer may have any status. A download may be redirected to other storage, which is not told the password. */
    Answer get(DavPath path, @Nullable String range) throws StorageException {
        Map<String, String> headers =
                new HashMap<>(Map.of(HttpHeaders.ACCEPT_ENCODING, "identity", HttpHeaders.CACHE_CONTROL, "no-cache"));
        if (range != null) {
            headers.put(HttpHeaders.RANGE, range);
        }
        URI url = url(path.asFile());
        for (int hops = 0; hops <= MAX_REDIRECTS; hops++) {
            DavCall call = http.call(url, hops == 0 || isInside(scope, url));
            try {
                InputStream body = call.download(url, headers);
                if (call.status() / 100 != 3) {
                    return new Answer(call, body);
                }
                call.close();
            } catch (IOException e) {
                throw HttpFailures.of(e);
            }
            url = DavLinks.redirect(call.answer(), url).orElseThrow(() -> DavFailures.of(call.answer()));
            if (!"https".equalsIgnoreCase(url.getScheme())
                    && !(allowHttp && "http".equalsIgnoreCase(url.getScheme()))) {
                throw new StorageException(Code.IO_ERROR, "the server redirects to an address that is not https://");
            }
        }
        throw new StorageException(Code.IO_ERROR, "the server redirects too many times");
    }

    private Page propfind(DavPath path, URI url, int depth) throws StorageException {
        boolean asFile = !path.parts().isEmpty() && url.equals(url(path.asFile()));
        try (DavCall call = http.call(url, true)) {
            List<DavMember> members = call.members(url, depth, asFile ? path.parent() : path);
            Optional<URI> redirect = DavLinks.redirect(call.answer(), url);
            if (redirect.isEmpty()) {
                if (call.status() != HttpStatus.SC_MULTI_STATUS) {
                    throw DavFailures.of(call.answer());
                }
                return new Page(members, DavLinks.nextPage(call.answer(), url));
            }
            String moved = Objects.requireNonNullElse(redirect.get().getRawPath(), "");
            if (asFile && moved.endsWith("/") && path.resolve(moved).equals(path)) {
                return propfind(path, url(path.asFolder()), depth);
            }
            // Following it could leave a sandbox, or compare a folder with itself.
            throw new StorageException(
                    Code.IO_ERROR,
                    "the server redirects to " + DavHttp.host(redirect.get()).toURI() + moved + "; use that address");
        } catch (IOException e) {
            throw HttpFailures.of(e);
        }
    }

    private URI url(String path) {
        return URI.create(origin.toURI() + path);
    }

    private boolean isInside(DavPath folder, URI url) {
        String path = Objects.requireNonNullElse(url.getRawPath(), "");
        return DavHttp.host(url).equals(origin)
                && !ConnectionScope.climbs(path)
                && folder.contains(folder.resolve("/" + path));
    }
}
