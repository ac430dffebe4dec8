package octa.format.support;

import java.util.List;
import java.util.Optional;

/** The bytes with which a kind of file starts. */
public final class Magic {
    public static final Magic PARQUET = new Magic("PAR1", "a Parquet file");
    public static final Magic ENCRYPTED_PARQUET = new Magic("PARE", "an encrypted Parquet file");
    public static final Magic ARROW = new Magic("ARROW1", "an Arrow IPC file");
    public static final Magic FEATHER_1 = new Magic("FEA1", "a Feather file");
    public static final Magic ORC = new Magic("ORC", "an ORC file");
    public static final Magic AVRO = new Magic("Obj\1", "an Avro file");
    public static final Magic SQLITE = new Magic("SQLite format 3\0", "a SQLite database");
    private static final Magic GZIP = new Magic("\37\213", "a gzip file");
    private static final Magic ZSTD = new Magic("(\265/\375", "a Zstandard file");
    private static final Magic ZIP = new Magic("PK\3\4", "a zip file or a workbook");
    private static final Magic GIT_LFS = new Magic("version https://git-lfs", "a Git LFS pointer");

    private static final int TEXT_SAMPLE = 256;

    private final Slice bytes;
    private final String description;

    private Magic(String bytes, String description) {
        this.bytes = Slice.of(bytes);
        this.description = description;
    }

    public int length() {
        return bytes.length();
    }

    public boolean starts(Slice head) {
        return head.startsWith(bytes);
    }

    /** Also true of a file that was cut inside the magic bytes. */
    public boolean couldStart(Slice head) {
        return starts(head) || bytes.startsWith(head);
    }

    public boolean ends(Slice tail) {
        return tail.endsWith(bytes);
    }

    static Optional<String> describe(Slice head) {
        if (isText(head)) {
            return Optional.of(GIT_LFS.starts(head) ? GIT_LFS.description : "text");
        }
        for (Magic magic : List.of(PARQUET, ENCRYPTED_PARQUET, ARROW, FEATHER_1, ORC, AVRO, SQLITE, GZIP, ZSTD, ZIP)) {
            if (magic.starts(head)) {
                return Optional.of(magic.description);
            }
        }
        return Optional.empty();
    }

    /** Whether the start has no control character but white space. */
    public static boolean isText(Slice head) {
        for (int i = 0; i < Math.min(head.length(), TEXT_SAMPLE); i++) {
            int next = head.unsignedByte(i);
            if (next == 0xFF || (next < ' ' && next != '\t' && next != '\n' && next != '\r')) {
                return false;
            }
        }
        return true;
    }
}
