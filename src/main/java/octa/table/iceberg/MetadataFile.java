package octa.table.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import octa.format.FormatException;
import octa.storage.model.StorageException;
import octa.table.log.LoggedPath;
import octa.table.log.TableFolder;

/** One version of a table's metadata. There is no catalog to ask, so the current one is chosen by its name. */
record MetadataFile(String name, long version) {
    static final String FOLDER = "metadata";

    private static final String HINT = "version-hint.text";
    private static final int MAX_HINT = 1024;

    /** {@code v3.metadata.json} or {@code 00003-UUID.metadata.json}, either of which may be gzipped. */
    private static final Pattern NAME =
            Pattern.compile("(?:v([0-9]{1,18})|([0-9]{1,18})-[-0-9A-Fa-f]{36})(?:\\.gz)?\\.metadata\\.json(?:\\.gz)?");

    private static final Pattern MANIFEST_LIST = Pattern.compile("snap-[0-9]+-[0-9]+-.+\\.avro");

    /** A copy that lost its metadata files is still a table, and must not pass as a plain folder. */
    static boolean showsTable(String name) {
        return NAME.matcher(name).matches()
                || name.equals(HINT)
                || MANIFEST_LIST.matcher(name).matches();
    }

    /** The one that the hint names, else the highest. */
    static MetadataFile current(TableFolder root) throws IOException {
        List<MetadataFile> all = new ArrayList<>();
        for (String name : root.logFiles()) {
            Matcher parts = NAME.matcher(name);
            if (parts.matches()) {
                all.add(new MetadataFile(name, Long.parseLong(parts.group(parts.group(1) == null ? 2 : 1))));
            }
        }
        long highest = all.stream().mapToLong(MetadataFile::version).max().orElse(0);
        if (!root.logFiles().contains(HINT)) {
            return only(
                    all.stream().filter(file -> file.version == highest).toList(),
                    "the table has no metadata.json file");
        }
        String hint = readHint(root);
        MetadataFile named = only(
                all.stream().filter(file -> file.isNamedBy(hint)).toList(),
                HINT + " names '" + hint + "', and there is no such metadata file");
        if (named.version < highest) {
            root.run()
                    .warn(
                            "newer-metadata",
                            "an Iceberg table was read from " + named.name + ", as its " + HINT
                                    + " says, but it also has metadata of version " + highest);
        }
        return named;
    }

    String path() {
        return FOLDER + "/" + name;
    }

    /** A hint holds a version's number, or a file's name with or without its ending. */
    private boolean isNamedBy(String hint) {
        return hint.matches("[0-9]{1,18}")
                ? Long.parseLong(hint) == version
                : name.equals(hint) || name.startsWith(hint + ".");
    }

    private static String readHint(TableFolder root) throws IOException {
        try (InputStream in = root.open(LoggedPath.relative(FOLDER + "/" + HINT)).stream(0)) {
            return new String(in.readNBytes(MAX_HINT), UTF_8).strip();
        }
    }

    private static MetadataFile only(List<MetadataFile> candidates, String ifNone) throws IOException {
        if (candidates.isEmpty()) {
            throw new StorageException(StorageException.Code.NOT_FOUND, ifNone);
        }
        // A commit that lost a race leaves such a twin, and only the catalog knows which one won.
        if (candidates.size() > 1) {
            throw new FormatException(
                    FormatException.Code.AMBIGUOUS,
                    candidates.get(0).name + " and " + candidates.get(1).name
                            + " have the same version; write the current one's name in " + FOLDER + "/" + HINT);
        }
        return candidates.getFirst();
    }
}
