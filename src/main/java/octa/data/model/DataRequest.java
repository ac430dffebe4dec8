package octa.data.model;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import octa.data.rule.Statements;
import octa.error.OctaException;
import octa.format.TextSettings;
import octa.storage.filter.Filter;
import org.jspecify.annotations.Nullable;

/**
 * One comparison, as the command line or MCP asks for it.
 *
 * @param oldVersion which version of the old table to read, as the user wrote it; null for the current one
 * @param stated the call's own rules, which come after those of the {@code rulesFile}
 * @param per null to take each side as one table
 * @param plainFiles true to take a table with a log for a plain folder
 * @param readAs an extension, for files that have no known one
 * @param examples how many rows of each table are chosen as examples
 * @param allRows whether every row that differs is kept too
 * @param jobs files read at once; 0 suits the storage
 */
public record DataRequest(
        List<String> tables,
        @Nullable String oldVersion,
        @Nullable String newVersion,
        Statements stated,
        @Nullable String rulesFile,
        @Nullable Per per,
        boolean plainFiles,
        List<String> include,
        List<String> exclude,
        @Nullable String readAs,
        TextSettings text,
        int examples,
        boolean allRows,
        int jobs) {
    /** How many examples a table gets if no limit is named. */
    public static final int EXAMPLES = 100;

    /** What is paired across the two sides, for a verdict of its own. */
    public enum Per {
        FILE,
        FOLDER,
        /** A database's tables. Among files it means {@link #FOLDER}. */
        TABLE;

        public static Per of(String name) {
            return Stream.of(values())
                    .filter(per -> per.toString().equals(name))
                    .findFirst()
                    .orElseThrow(() -> new OctaException("per '" + name + "': expected file, folder or table"));
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public DataRequest {
        if (tables.size() != 2) {
            throw new OctaException("a comparison of data takes two locations, OLD and NEW, and got " + tables.size());
        }
    }

    /** A side's location, as the user wrote it. */
    public String table(Role side) {
        return side == Role.OLD ? tables.getFirst() : tables.getLast();
    }

    public @Nullable String version(Role side) {
        return side == Role.OLD ? oldVersion : newVersion;
    }

    public Filter filter() {
        return Filter.of(include, exclude);
    }
}
