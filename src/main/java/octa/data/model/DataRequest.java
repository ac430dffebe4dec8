package octa.data.model;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import octa.error.OctaException;
import octa.format.TextSettings;
import octa.storage.filter.Filter;
import org.jspecify.annotations.Nullable;

/**
 * One comparison, as the command line or MCP asks for it.
 *
 * @param key the columns that identify a row; empty to match whole rows
 * @param tolerance the relative difference up to which two floats are equal; null or 0 for none
 * @param per null to take each side as one table
 * @param readAs an extension, for files that have no known one
 * @param examples the most examples for each table
 * @param jobs files read at once; 0 suits the storage
 */
public record DataRequest(
        List<String> tables,
        List<String> key,
        @Nullable Double tolerance,
        List<String> ignoreColumns,
        @Nullable Per per,
        List<String> include,
        List<String> exclude,
        @Nullable String readAs,
        TextSettings text,
        int examples,
        int jobs) {
    /** What is paired across the two sides, for a verdict of its own. */
    public enum Per {
        FILE,
        FOLDER;

        public static Per of(String name) {
            return Stream.of(values())
                    .filter(per -> per.toString().equals(name))
                    .findFirst()
                    .orElseThrow(() -> new OctaException("per '" + name + "': expected file or folder"));
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public DataRequest {
        key = key.stream().distinct().toList();
        if (tables.size() != 2) {
            throw new OctaException("a comparison of data takes two locations, OLD and NEW, and got " + tables.size());
        }
        if (tolerance != null && !(tolerance >= 0 && tolerance < 1)) {
            throw new OctaException("tolerance " + tolerance + ": expected a fraction from 0 to below 1, such as 1e-9");
        }
        if (tolerance != null && key.isEmpty()) {
            throw new OctaException(
                    "--tolerance (tolerance) needs --key (key), which says which rows to compare with each other");
        }
        for (String column : key) {
            if (ignoreColumns.contains(column)) {
                throw new OctaException("the column '" + column + "' cannot be both a key and ignored");
            }
        }
    }

    public Filter filter() {
        return Filter.of(include, exclude);
    }

    public double toleranceOrZero() {
        return tolerance == null ? 0 : tolerance;
    }
}
