package octa.manifest.checksums;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The lines of a list from hashdeep: a header that names the columns, then a size, checksums and a path. */
final class HashdeepLines {
    static final String FIRST_LINE = "%%%% HASHDEEP-1.0";

    private static final String COLUMNS = "%%%% size,";
    private static final String FOLDER = "## Invoked from: ";
    private static final List<String> STRONGEST_FIRST = List.of("sha256", "sha1", "md5");

    private List<String> columns = List.of();
    private @Nullable String folder;

    /** Null for a line that names no file. Throws {@link IllegalArgumentException} with a message for the user. */
    @Nullable
    ChecksumLine parse(String line) {
        if (line.startsWith(COLUMNS)) {
            columns = List.of(line.substring(line.indexOf(' ') + 1).split(",", -1));
        } else if (line.startsWith(FOLDER)) {
            folder = ChecksumLine.withSlashes(line.substring(FOLDER.length())).replaceFirst("/?$", "/");
        }
        if (line.startsWith("%%%%") || line.startsWith("#")) {
            return null;
        }
        String algorithm = STRONGEST_FIRST.stream()
                .filter(columns::contains)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("its header names none of md5, sha1 and sha256"));
        String[] cells = line.split(",", columns.size());
        int digest = columns.indexOf(algorithm);
        if (cells.length < columns.size()
                || !cells[0].matches("[0-9]{1,18}")
                || !cells[digest].matches("\\p{XDigit}+")) {
            throw new IllegalArgumentException("expected " + String.join(",", columns));
        }
        String name = ChecksumLine.withSlashes(cells[cells.length - 1]);
        // Without -l, hashdeep writes absolute paths.
        return new ChecksumLine(
                folder != null && name.startsWith(folder) ? name.substring(folder.length()) : name,
                ChecksumLine.tagged(algorithm.toUpperCase(Locale.ROOT), cells[digest].toLowerCase(Locale.ROOT)),
                Long.parseLong(cells[0]));
    }
}
