package octa.storage.model;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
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

    /** The URI form keeps names apart that are not UTF-8 and so print alike. */
    public static CanonicalLocation place(Path resolved) {
        URI uri = resolved.toUri();
        String path = uri.getRawPath();
        int end = path.endsWith("/") ? path.length() - 1 : path.length();
        return new CanonicalLocation(
                Objects.requireNonNullElse(uri.getRawAuthority(), ""), path.substring(Math.min(1, end), end));
    }
}
