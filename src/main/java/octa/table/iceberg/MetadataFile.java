package octa.table.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.ZipException;
import octa.compression.Compression;
import octa.format.FormatException;
import octa.storage.model.StorageException;
import octa.table.log.LoggedPath;
import octa.table.log.TableFolder;
import org.jspecify.annotations.Nullable;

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

    /** A catalog may choose a name that has no number, and its version then counts as 0. */
    static MetadataFile named(String name, TableFolder root) throws StorageException {
        if (!root.logFiles().contains(name)) {
            throw new StorageException(StorageException.Code.NOT_FOUND, "it holds no file " + name);
        }
        return Objects.requireNonNullElse(numbered(name), new MetadataFile(name, 0));
    }

    private static @Nullable MetadataFile numbered(String name) {
        Matcher parts = NAME.matcher(name);
        return parts.matches()
                ? new MetadataFile(name, Long.parseLong(parts.group(parts.group(1) == null ? 2 : 1)))
                : null;
    }

    /** A hint that names a file is the user's choice. A number may lag, since a writer updates it after its commit. */
    static MetadataFile current(TableFolder root) throws IOException {
        List<MetadataFile> all = root.logFiles().stream()
                .map(MetadataFile::numbered)
                .filter(Objects::nonNull)
                .toList();
        long highest = all.stream().mapToLong(MetadataFile::version).max().orElse(0);
        String hint = root.logFiles().contains(HINT) ? readHint(root) : null;
        String absent = hint == null
                ? "the table has no metadata.json file"
                : HINT + " names '" + hint + "', and there is no such metadata file";
        if (hint != null && !hint.matches("[0-9]{1,18}")) {
            return chosen(only(all.stream().filter(file -> file.isNamedBy(hint)).toList(), absent), highest, root);
        }
        Map<Long, List<MetadataFile>> byVersion = all.stream().collect(Collectors.groupingBy(MetadataFile::version));
        long version = hint == null ? highest : Long.parseLong(hint);
        while (byVersion.containsKey(version) && byVersion.containsKey(version + 1)) {
            version++;
        }
        MetadataFile current = only(byVersion.getOrDefault(version, List.of()), absent);
        if (version < highest) {
            throw ambiguous(HINT + " leads to version " + version + ", but after a gap there is version " + highest);
        }
        current.checkOneTable(byVersion, root);
        return current;
    }

    private static MetadataFile chosen(MetadataFile named, long highest, TableFolder root) {
        if (named.version < highest) {
            root.run()
                    .warn(
                            "newer-metadata",
                            "an Iceberg table was read from " + named.name + ", as its " + HINT
                                    + " says, but it also has metadata of version " + highest);
        }
        return named;
    }

    /**
     * A table that was dropped and made again counts from the start. So if two tables lie here, they share a version,
     * or they hold the lowest and the highest.
     */
    private void checkOneTable(Map<Long, List<MetadataFile>> byVersion, TableFolder root) throws IOException {
        long lowest = Collections.min(byVersion.keySet());
        List<MetadataFile> others = byVersion.values().stream()
                .filter(files -> files.size() > 1 || files.getFirst().version == lowest)
                .flatMap(List::stream)
                .filter(file -> !file.equals(this))
                .toList();
        String mine = others.isEmpty() ? null : uuid(root);
        for (MetadataFile other : others) {
            String theirs = other.uuid(root);
            if (mine != null && theirs != null && !mine.equals(theirs)) {
                throw ambiguous(name + " and " + other.name + " belong to two tables, with different table-uuids");
            }
        }
    }

    /** Null if the file has none, or is damaged as a failed commit may leave it. */
    private @Nullable String uuid(TableFolder root) throws IOException {
        try (InputStream stored = root.open(LoggedPath.relative(path())).stream(0);
                JsonParser json = new JsonFactory()
                        .createParser(name.contains(".gz") ? Compression.GZIP.decode(stored) : stored)) {
            json.nextToken();
            while (json.nextToken() == JsonToken.FIELD_NAME) {
                if (json.currentName().equals("table-uuid")) {
                    return json.nextTextValue();
                }
                json.nextToken();
                json.skipChildren();
            }
            return null;
        } catch (JsonProcessingException | ZipException | EOFException e) {
            return null;
        }
    }

    String path() {
        return FOLDER + "/" + name;
    }

    /** With or without its ending. */
    private boolean isNamedBy(String hint) {
        return name.equals(hint) || name.startsWith(hint + ".");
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
            throw ambiguous(candidates.get(0).name + " and " + candidates.get(1).name + " have the same version");
        }
        return candidates.getFirst();
    }

    private static FormatException ambiguous(String why) {
        return new FormatException(
                FormatException.Code.AMBIGUOUS, why + "; write the current file's name in " + FOLDER + "/" + HINT);
    }
}
