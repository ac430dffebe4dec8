package octa.manifest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.regex.Pattern;
import octa.storage.model.EntryPath;

/** Reads the paths that other tools write into lists and archives. */
public final class ManifestPaths {
    private static final Pattern IDLE_PARTS = Pattern.compile("/(?:\\.?/)++");

    private ManifestPaths() {}

    /**
     * {@code a//b} and {@code a/./b} are {@code a/b}, as they are on a disk.
     *
     * @param name has one char for each byte
     * @throws IllegalArgumentException with a message for the user, if the path is empty or could leave its folder
     */
    public static EntryPath of(String name) {
        if (name.indexOf('\0') >= 0) {
            throw new IllegalArgumentException("a path holds a NUL character");
        }
        return EntryPath.literal(IDLE_PARTS.matcher(name).replaceAll("/").getBytes(ISO_8859_1));
    }
}
