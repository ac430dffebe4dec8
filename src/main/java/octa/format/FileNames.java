package octa.format;

import java.util.Set;
import java.util.regex.Pattern;

/** What a file's name shows, apart from the extensions that have a reader. Every name here is in lower case. */
final class FileNames {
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
    static boolean isHidden(String name) {
        return name.startsWith(".") || name.startsWith("_") || name.endsWith("manifest");
    }
}
