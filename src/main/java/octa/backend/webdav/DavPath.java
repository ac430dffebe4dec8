package octa.backend.webdav;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import octa.storage.connection.WebAddress;
import octa.storage.model.Location;

/** A path on the server. Its parts are percent-encoded in one way only, so that equal paths are equal. */
record DavPath(List<String> parts) {
    private static final Pattern ORIGIN = Pattern.compile("^[A-Za-z][A-Za-z0-9+.-]*://[^/]*");
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    /** From literal text. */
    static DavPath of(String text) {
        return new DavPath(Location.resolveDots(text).stream()
                .map(part -> encode(part.getBytes(UTF_8)))
                .toList());
    }

    /** Where an {@code href} leads from this folder. It may be a URL or a path, and is often too loose for a URI. */
    DavPath resolve(String href) {
        String path = ORIGIN.matcher(href).replaceFirst("/");
        String absolute = path.startsWith("/") ? path : asFolder() + path;
        return new DavPath(Location.resolveDots(absolute).stream()
                .map(part -> encode(WebAddress.decode(part)))
                .toList());
    }

    DavPath parent() {
        return new DavPath(parts.subList(0, parts.size() - 1));
    }

    DavPath child(DavPath member) {
        return new DavPath(
                Stream.concat(parts.stream(), Stream.of(member.parts.getLast())).toList());
    }

    boolean contains(DavPath other) {
        return other.parts.size() >= parts.size()
                && other.parts.subList(0, parts.size()).equals(parts);
    }

    boolean isSelfOrParentOf(DavPath other) {
        return contains(other) && other.parts.size() <= parts.size() + 1;
    }

    byte[] name() {
        return parts.isEmpty() ? new byte[0] : WebAddress.decode(parts.getLast());
    }

    /** False for a name that would make the path mean another. */
    boolean hasPlainName() {
        String name = parts.getLast();
        return !name.equals(".") && !name.equals("..") && !name.contains("%2F");
    }

    String asFile() {
        return "/" + String.join("/", parts);
    }

    String asFolder() {
        return parts.isEmpty() ? "/" : asFile() + "/";
    }

    private static String encode(byte[] name) {
        var out = new StringBuilder();
        for (byte b : name) {
            if (b > 0 && (Character.isLetterOrDigit(b) || "-._~".indexOf(b) >= 0)) {
                out.append((char) b);
            } else {
                out.append('%').append(HEX.toHexDigits(b));
            }
        }
        return out.toString();
    }
}
