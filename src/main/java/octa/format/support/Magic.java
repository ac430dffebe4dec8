package octa.format.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The bytes with which each kind of file starts. */
public enum Magic {
    PARQUET("a Parquet file", "PAR1"),
    ENCRYPTED_PARQUET("an encrypted Parquet file", "PARE"),
    ARROW("an Arrow IPC file", "ARROW1"),
    FEATHER_1("a Feather file", "FEA1"),
    ORC("an ORC file", "ORC"),
    AVRO("an Avro file", "Obj\1"),
    SQLITE("a SQLite database", "SQLite format 3\0"),
    GZIP("gzip data", "\37\213"),
    ZSTD("zstd data", "(\265/\375"),
    BZIP2("bzip2 data", "BZh"),
    XZ("xz data", "\3757zXZ\0"),
    ZIP("a zip archive or a workbook", "PK\3\4"),
    PDF("a PDF document", "%PDF-"),
    GIT_LFS("a Git LFS pointer", "version https://git-lfs"),
    ENCRYPTED("an encrypted file", "Salted__", "age-encryption.org/", "-----BEGIN PGP MESSAGE"),
    HTML("an HTML page", "<!doctype", "<html", "<head>", "<body", "<table", "<!--", "<h1>"),
    XML("an XML document", "<?xml", "<error>");

    private static final int SAMPLE = 1024;

    /** The first byte of a Parquet page header, which is not in any text. */
    private static final Slice PARQUET_PAGE = Slice.of("PAR1\25");

    private final String description;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<Slice> starts;

    Magic(String description, String... starts) {
        this.description = description;
        this.starts = Stream.of(starts).map(Slice::of).toList();
    }

    /** The kind of a file that starts with {@code head}; null for an unknown kind, or plain text. */
    public static @Nullable Magic of(Slice head) {
        String sample = new String(head.part(0, Math.min(head.length(), SAMPLE)).toArray(), ISO_8859_1);
        Slice markup = Slice.of(sample.stripLeading().toLowerCase(Locale.ROOT));
        for (Magic kind : values()) {
            boolean found = switch (kind) {
                case HTML, XML -> kind.starts(markup);
                // These are only letters, with which a column's name can start too.
                case PARQUET, ENCRYPTED_PARQUET, ARROW, FEATHER_1, ORC, AVRO, BZIP2 ->
                    kind.starts(head) && (isBinary(head) || head.startsWith(PARQUET_PAGE));
                default -> kind.starts(head);
            };
            if (found) {
                return kind;
            }
        }
        return null;
    }

    public String description() {
        return description;
    }

    public int length() {
        return starts.getFirst().length();
    }

    public boolean starts(Slice head) {
        return starts.stream().anyMatch(head::startsWith);
    }

    /** Also true of a file that was cut inside the magic bytes. */
    public boolean couldStart(Slice head) {
        return starts(head) || starts.getFirst().startsWith(head);
    }

    public boolean ends(Slice tail) {
        return tail.endsWith(starts.getFirst());
    }

    /** Whether the start is certainly text: it has no control character but white space. */
    public static boolean isText(Slice head) {
        for (int i = 0; i < Math.min(head.length(), SAMPLE / 4); i++) {
            int next = head.unsignedByte(i);
            if (next == 0xFF || (next < ' ' && next != '\t' && next != '\n' && next != '\r')) {
                return false;
            }
        }
        return true;
    }

    /** Whether the start cannot be text, which may hold a few control characters, and NULs below its first line. */
    static boolean isBinary(Slice head) {
        int length = Math.min(head.length(), SAMPLE);
        int controls = 0;
        boolean firstLine = true;
        for (int i = 0; i < length; i++) {
            int next = head.unsignedByte(i);
            firstLine &= next != '\n' && next != '\r';
            if (next == 0 && firstLine) {
                return true;
            }
            controls += (next > 1 && next < '\t') || (next > '\r' && next < 0x1A) ? 1 : 0;
        }
        return controls > 1 && controls * 40 > length;
    }
}
