package octa.format;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a file's name shows about whether it is data. {@link Formats} adds the extensions that have a reader. The
 * methods that are not public take a name in lower case.
 */
public final class FileNames {
    /** Folders that writers and version control keep beside the data. They are counted, but never entered. */
    public static final Set<String> SIDECAR_FOLDERS = words("_delta_log _temporary _spark_metadata .hoodie .git");

    private static final Set<String> SIDECARS = words("_SUCCESS _metadata _common_metadata .DS_Store Thumbs.db");
    private static final List<String> SIDECAR_PREFIXES = List.of("_started_", "_committed_", "._", "~$");

    /** Never a table, even with {@code --read-as}. SQLite's reader looks for its logs itself. */
    private static final Pattern NOTES = Pattern.compile(
            "(?s)(readme|license|licence|\\.git\\w+|\\.keep)(\\.txt)?|.*\\.(md|(sqlite3?|db)-(wal|shm))");

    /** Other notes, checksums, pictures and programs. A file of any other unknown kind may hold rows. */
    private static final Pattern ROWLESS = Pattern.compile(
            "(?s)(notice|notes?|changelog)\\.txt|notice|changelog|manifest"
                    + "|.*\\.(rst|pdf|png|jpe?g|svg|html|py|ipynb|sh|sql|ya?ml|toml|ini|log|lock|done|ok|md5|sha\\d+|sig|asc|avsc)");

    /** The last extension, a compression after it, and the codec that Spark names before it. */
    private static final Pattern EXTENSIONS = Pattern.compile(
            "(?is)(.*?[^/])(?:\\.(?:snappy|gz|gzip|zstd|lz4|lz4raw|br|zlib|deflate))?\\.([a-z][a-z0-9]*)(?:\\.(?:gz|zst|bz2|xz|zip))?");

    private static final Set<String> WITH_ROWS = words(
            "parquet parq pq avro arrow arrows feather ipc sqlite sqlite3 xls xlsx xlsm ods csv tsv tab json jsonl ndjson");

    private static final Set<String> WORKBOOKS = Set.of("xls", "xlsb", "ods");

    /** After a table's name, these make the name of a note about it, as in {@code part.csv.md5}. */
    private static final Set<String> COMPANIONS =
            words("md5 sha1 sha256 sha512 sig asc done ok lock log manifest meta metadata md pdf png py sql");

    /** Files that are never a table, and so are not opened to see. */
    private static final Set<String> OTHER_FILES = words(
            "txt html xml yaml yml toml ini sh ipynb jpg jpeg gif svg webp tif tiff mp3 mp4 wav tar tgz jar docx pptx");

    private static final Set<String> CODECS =
            words("gz gzip zst zstd bz2 bzip2 xz zip snappy lz4 lzo deflate br brotli");

    /** As Hive, Hadoop and Firehose name their output. */
    private static final Pattern PART =
            Pattern.compile("\\d{6}_\\d+(_copy_\\d+)?|part-([mr]-)?\\d{5}[^.]*|[^.]+-\\d+-\\d{4}(-\\d\\d){5}-[^.]+");

    private FileNames() {}

    private static Set<String> words(String text) {
        return Set.of(text.split(" "));
    }

    /** A file that a writer or a desktop leaves beside the data. It is counted, but never read. */
    public static boolean isSidecar(String name) {
        for (String prefix : SIDECAR_PREFIXES) {
            if (name.startsWith(prefix)) {
                return true;
            }
        }
        return SIDECARS.contains(name)
                || name.regionMatches(true, name.length() - ".crc".length(), ".crc", 0, ".crc".length());
    }

    /** Spark, Hive and Arrow pass over a file or folder of this name. A partition's key may start with {@code _}. */
    public static boolean isHidden(String name, boolean isFolder) {
        return name.startsWith(".") || (name.startsWith("_") && !(isFolder && name.contains("=")));
    }

    /** Takes off the extensions of a format and a compression, and leaves other dots: {@code v1.2.csv.gz} gives {@code v1.2}. */
    public static String withoutExtensions(String path) {
        Matcher extensions = EXTENSIONS.matcher(path);
        return extensions.matches() ? extensions.group(1) : path;
    }

    /** Whether the extension is that of a format whose rows octa reads. */
    public static boolean showsRows(String path) {
        Matcher extensions = EXTENSIONS.matcher(path);
        return extensions.matches() && WITH_ROWS.contains(extensions.group(2).toLowerCase(Locale.ROOT));
    }

    public static boolean isNote(String name) {
        return NOTES.matcher(name.toLowerCase(Locale.ROOT)).matches();
    }

    static boolean isRowless(String name) {
        return ROWLESS.matcher(name).matches();
    }

    /** Empty where there is none. */
    static String extension(String name) {
        return name.lastIndexOf('.') > 0 ? name.substring(name.lastIndexOf('.') + 1) : "";
    }

    /** The name without its last extension. */
    static String stem(String name) {
        return name.lastIndexOf('.') > 0 ? name.substring(0, name.lastIndexOf('.')) : name;
    }

    static boolean isCompanion(String name) {
        return COMPANIONS.contains(extension(name));
    }

    /** Also true of such a file when it is compressed, as {@code notes.txt.gz} is. */
    static boolean isNoTable(String name) {
        String plain = isCompressed(name) ? stem(name) : name;
        return isCompanion(plain) || OTHER_FILES.contains(extension(plain));
    }

    static boolean isCompressed(String name) {
        return CODECS.contains(extension(name));
    }

    static boolean isWorkbook(String name) {
        return WORKBOOKS.contains(extension(name));
    }

    static boolean isPartOfATable(String name) {
        return PART.matcher(name).matches();
    }

    /** Writers mark their own notes like this, and loaders pass over them. */
    static boolean isWritersNote(String name) {
        return isHidden(name, false) || name.endsWith("manifest");
    }
}
