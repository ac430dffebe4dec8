package octa.drift.model;

import java.util.List;
import octa.error.OctaException;
import octa.format.ReadOptions;
import octa.storage.filter.Filter;
import org.jspecify.annotations.Nullable;

/**
 * One scan, as either door asks for it.
 *
 * @param readAs an extension, for files that have no known one
 * @param jobs files read at once; 0 suits the storage
 */
public record DriftRequest(
        String path,
        boolean recursive,
        boolean ignoreCase,
        Filter filter,
        @Nullable String baseline,
        @Nullable String readAs,
        Text text,
        int jobs) {
    /** How to read text tables. A null {@code delimiter} is detected. */
    public record Text(@Nullable Character delimiter, boolean header, List<String> nullValues) {
        /** Takes the delimiter as a user types it: one character, or {@code \t} or {@code tab}. */
        public static Text of(@Nullable String delimiter, boolean header, List<String> nullValues) {
            return new Text(delimiter == null ? null : character(delimiter), header, List.copyOf(nullValues));
        }

        public ReadOptions forExtension(String extension) {
            return new ReadOptions(extension, delimiter, header, nullValues);
        }

        private static char character(String delimiter) {
            if (delimiter.equals("\\t") || delimiter.equalsIgnoreCase("tab")) {
                return '\t';
            }
            if (delimiter.length() != 1 || "\"\r\n".contains(delimiter)) {
                throw new OctaException("delimiter '" + delimiter
                        + "': expected one character other than a quote or a line break, or \\t for a tab");
            }
            return delimiter.charAt(0);
        }
    }
}
