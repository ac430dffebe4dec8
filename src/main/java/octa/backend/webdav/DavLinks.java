package octa.backend.webdav;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import org.apache.http.Header;
import org.apache.http.HttpHeaders;
import org.apache.http.HttpResponse;

/** The addresses that an answer's headers lead on to. No message repeats one, since it may be signed. */
final class DavLinks {
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final Pattern LINK = Pattern.compile("<([^>]*)>((?:[^<\"]++|\"[^\"]*+\")*+)");
    private static final Pattern NEXT =
            Pattern.compile("(?i);\\s*rel\\s*=\\s*(?:['\"](?:[^'\"]*\\s)?next[\\s'\"]|next\\s*(?:[;,]|$))");

    private DavLinks() {}

    static Optional<URI> redirect(HttpResponse response, URI from) throws StorageException {
        String location = DavHttp.header(response, HttpHeaders.LOCATION);
        return location != null && REDIRECTS.contains(response.getStatusLine().getStatusCode())
                ? Optional.of(resolve(from, location, "redirects to"))
                : Optional.empty();
    }

    /** The next page of a listing, from {@code Link: <...>; rel="next"}. */
    static Optional<URI> nextPage(HttpResponse response, URI from) throws StorageException {
        for (Header header : response.getHeaders("Link")) {
            for (Matcher link = LINK.matcher(header.getValue()); link.find(); ) {
                if (NEXT.matcher(link.group(2)).find()) {
                    return Optional.of(resolve(from, link.group(1).strip(), "continues the listing at"));
                }
            }
        }
        return Optional.empty();
    }

    private static URI resolve(URI from, String reference, String verb) throws StorageException {
        // URI.resolve would drop the last name of the path before a bare query.
        String text = reference.startsWith("?") ? from.getRawPath() + reference : reference;
        try {
            URI next = from.resolve(new URI(text.replace(" ", "%20")));
            if (next.getHost() != null || from.getRawAuthority().equals(next.getRawAuthority())) {
                return next;
            }
        } catch (URISyntaxException e) {
            // Reported below.
        }
        throw new StorageException(Code.IO_ERROR, "the server " + verb + " an address that is not valid");
    }
}
