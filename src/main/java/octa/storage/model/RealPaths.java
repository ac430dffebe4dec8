package octa.storage.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.Objects;
import octa.config.Environment;
import org.jspecify.annotations.Nullable;

/** Where a local path really leads. */
public final class RealPaths {
    private static final int MAX_LINKS = 40;

    private RealPaths() {}

    /** Resolves links and {@code ..} whether or not the target exists, so that a refusal need not reveal which. */
    public static Path resolve(Path path) {
        Path absolute = path.toAbsolutePath();
        Deque<Path> rest = new ArrayDeque<>();
        absolute.forEach(rest::add);
        Path at = requireNonNull(absolute.getRoot());
        int links = 0;
        while (!rest.isEmpty()) {
            Path next = at.resolve(rest.remove()).normalize();
            Path target = links < MAX_LINKS ? linkTarget(next) : null;
            if (target == null) {
                at = next;
                continue;
            }
            links++;
            for (int i = target.getNameCount() - 1; i >= 0; i--) {
                rest.push(target.getName(i));
            }
            at = Objects.requireNonNullElse(target.getRoot(), at);
        }
        try {
            // For the spelling on a disk that ignores case, and for Windows junctions.
            return at.toRealPath();
        } catch (IOException e) {
            return at;
        }
    }

    private static @Nullable Path linkTarget(Path path) {
        try {
            return Files.isSymbolicLink(path) ? Files.readSymbolicLink(path) : null;
        } catch (IOException e) {
            return null;
        }
    }

    /** A path as the user wrote it, where {@code ~} or a leading {@code ~/} stands for the home folder. */
    public static Path expandHome(String text, Environment environment) {
        return Path.of(text.equals("~") || text.startsWith("~/") ? environment.home() + text.substring(1) : text);
    }

    public static CanonicalLocation place(Path resolved) {
        URI uri = resolved.toUri();
        // A backslash is doubled, so that no name is taken for one whose bytes are not UTF-8 and print as escapes.
        String path = EntryPath.of(unescape(uri.getRawPath().replace("%5C", "%5C%5C")))
                .toString();
        int end = path.endsWith("/") ? path.length() - 1 : path.length();
        return new CanonicalLocation(
                Objects.requireNonNullElse(uri.getRawAuthority(), ""), path.substring(Math.min(1, end), end));
    }

    /** The bytes that a file URI's raw path stands for. Only a URI shows the bytes of a name that is not UTF-8. */
    public static byte[] unescape(String rawPath) {
        var bytes = new ByteArrayOutputStream();
        int at = 0;
        while (at < rawPath.length()) {
            int c = rawPath.codePointAt(at);
            if (c == '%') {
                bytes.write(HexFormat.fromHexDigits(rawPath, at + 1, at + 3));
                at += 3;
            } else {
                bytes.writeBytes(Character.toString(c).getBytes(UTF_8));
                at += Character.charCount(c);
            }
        }
        return bytes.toByteArray();
    }
}
