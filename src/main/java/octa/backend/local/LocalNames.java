package octa.backend.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.nio.file.Path;
import java.util.HexFormat;
import octa.storage.model.EntryPath;
import octa.storage.model.RealPaths;

/** Converts between Java's paths and the true bytes of names, which need not be UTF-8. */
final class LocalNames {
    private LocalNames() {}

    /** The last part of a path. */
    static byte[] bytes(Path path) {
        String name = String.valueOf(path.getFileName());
        if (isExact(name)) {
            return name.getBytes(UTF_8);
        }
        String raw = rawPath(path);
        return RealPaths.unescape(raw.substring(raw.lastIndexOf('/') + 1));
    }

    /** The text of a link's target, with each byte that is not UTF-8 escaped. */
    static String text(Path target) {
        if (isExact(target.toString())) {
            return target.toString();
        }
        String raw = rawPath(Path.of("/").resolve(target));
        return EntryPath.of(RealPaths.unescape(target.isAbsolute() ? raw : raw.substring(1)))
                .toString();
    }

    /** What the paths inside a folder start with. */
    static byte[] prefix(Path folder) {
        return RealPaths.unescape(rawPath(folder) + "/");
    }

    static Path resolve(Path root, EntryPath path) {
        String text = path.toString();
        if (path.isUtf8() && isExact(text)) {
            return root.resolve(text);
        }
        String escaped = HexFormat.of().withPrefix("%").formatHex(path.toBytes());
        return Path.of(URI.create("file://" + rawPath(root) + "/" + escaped.replace("%2f", "/")));
    }

    private static String rawPath(Path path) {
        String raw = path.toUri().getRawPath();
        return raw.endsWith("/") ? raw.substring(0, raw.length() - 1) : raw;
    }

    /** Whether Java's text for a name has lost nothing of it. */
    private static boolean isExact(String name) {
        for (int i = 0; i < name.length(); i++) {
            if (name.charAt(i) >= 0x80) {
                return System.getProperty("os.name", "").startsWith("Windows")
                        || ("UTF-8".equals(System.getProperty("sun.jnu.encoding")) && name.indexOf('\uFFFD') < 0);
            }
        }
        return true;
    }
}
