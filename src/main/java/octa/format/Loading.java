package octa.format;

import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a loader must be told to read a text table or a sheet as octa did. Equal for files that are written alike. */
public sealed interface Loading {
    /** How the text is compressed. */
    enum Packing {
        NONE("", "", ""),
        GZIP("gzip", ".gz", "1f8b"),
        ZSTD("zstd", ".zst", "28b52ffd"),
        BZIP2("bzip2", ".bz2", "425a68"),
        XZ("xz", ".xz", "fd377a585a00"),
        ZIP("zip", ".zip", "504b");

        private final String label;
        private final String suffix;
        private final String magic;

        Packing(String label, String suffix, String magic) {
            this.label = label;
            this.suffix = suffix;
            this.magic = magic;
        }

        /** By the end of a name in lower case. */
        public static Packing ofName(String name) {
            for (Packing packing : values()) {
                if (packing != NONE && name.endsWith(packing.suffix)) {
                    return packing;
                }
            }
            return NONE;
        }

        /** False for a folder in a zip archive, and for what macOS adds to one. */
        public static boolean isContent(String member) {
            return !member.endsWith("/") && !member.startsWith("__MACOSX/") && !member.endsWith(".DS_Store");
        }

        /** Also true of a file that was cut inside its first bytes. */
        public boolean couldStart(byte[] head) {
            String start = HexFormat.of().formatHex(head, 0, Math.min(head.length, magic.length() / 2));
            // zstd data may start with a frame that is to be skipped.
            return magic.startsWith(start) || (this == ZSTD && start.matches("5.2a4d18"));
        }

        /** The letters of bzip2's and zip's signatures could start a text, so the next byte counts too. */
        public boolean starts(byte[] head) {
            return this != NONE
                    && head.length > 4
                    && couldStart(head)
                    && switch (this) {
                        case ZIP -> head[2] == 3;
                        case BZIP2 -> head[4] == '1' || head[4] == 0x17;
                        default -> true;
                    };
        }

        public String label() {
            return label;
        }

        public String suffix() {
            return suffix;
        }
    }

    /**
     * Delimited text. A plain ASCII file has the charset UTF-8.
     *
     * @param escape null where a quote inside a quoted cell is doubled
     * @param comment starts a comment only as the first character of a line
     * @param nullValues the cells that have no value, beside the empty ones
     * @param linesBeforeFirstRow the header, a sep= line, titles, comments and blank lines; a row that goes on over
     *     several lines counts once
     * @param cellsPerRow in the widest row, with any empty cell after a trailing delimiter
     * @param rowsBeforeFooter the rows of data, without blank lines and comments; -1 where there is no footer
     */
    record Delimited(
            Charset charset,
            Packing packing,
            char delimiter,
            @Nullable Character quote,
            @Nullable Character escape,
            @Nullable Character comment,
            List<String> nullValues,
            long linesBeforeFirstRow,
            int cellsPerRow,
            long rowsBeforeFooter)
            implements Loading {}

    record Json(Charset charset, Packing packing, JsonLayout layout) implements Loading {}

    /** {@code range} holds the cells of data without the header, as in B4:D90. It is empty where there are none. */
    record Sheet(String sheetName, String range) implements Loading {}

    /** Where a JSON file keeps its rows. */
    enum JsonLayout {
        /** {@code {"id": 1} {"id": 2}} */
        LINES,
        /** {@code [{"id": 1}, {"id": 2}]} */
        ARRAY,
        /** {@code {"id": {"0": 1, "1": 2}}}, which pandas writes by default. */
        BY_COLUMN,
        /** {@code {"columns": ["id"], "index": [0, 1], "data": [[1], [2]]}} */
        SPLIT,
        /** {@code {"schema": {"fields": [...]}, "data": [{"id": 1}, {"id": 2}]}} */
        TABLE,
        /** {@code {"t01": {"id": 1}, "t02": {"id": 2}}} */
        KEYED
    }
}
