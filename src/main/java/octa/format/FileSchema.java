package octa.format;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import octa.schema.DataType;
import octa.schema.Schema;
import org.jspecify.annotations.Nullable;

/** What a reader found in one file. A scan keeps one for each file, so it must be small. */
public sealed interface FileSchema {
    Schema schema();

    /** What a file says of a column's values beyond their type. */
    enum Note {
        /** Its strings are JSON documents. */
        JSON,
        /** Its timestamps do not say whether they are instants, as Parquet's INT96 does not. */
        UNDECLARED_ZONE,
        /** It only numbers the rows, as pandas' unnamed index does. */
        ROW_NUMBERS
    }

    /**
     * The file declares its types.
     *
     * @param table names the one that was read, in a database
     * @param symbols those of each enum, by its path, as in {@code items[].state}
     * @param notes by top-level column; only {@link RowReader#rowSchema} gives them
     */
    record Stored(Schema schema, @Nullable String table, Map<String, Set<String>> symbols, Map<String, Note> notes)
            implements FileSchema {
        public Stored(Schema schema, @Nullable String table, Map<String, Set<String>> symbols) {
            this(schema, table, symbols, Map.of());
        }

        public Stored(Schema schema, @Nullable String table) {
            this(schema, table, Map.of());
        }

        public Stored(Schema schema) {
            this(schema, null);
        }
    }

    /**
     * The types were worked out from the values.
     *
     * @param ordered false where the order of columns and fields means nothing, as for JSON keys
     * @param spelling how the file is written, by aspect, as in "delimiter" to "semicolon"; an aspect that the file
     *     does not show, such as the decimal mark where there is no fraction, is absent
     * @param warnings about this file alone; the messages do not name it
     * @param shortYears the top-level columns in which some year has two digits
     * @param endNotes the lines that were left out as a footer, but are no total, count or page line
     */
    record Inferred(
            Schema schema,
            boolean ordered,
            Values values,
            Map<String, String> spelling,
            List<FileWarning> warnings,
            Loading loading,
            Set<String> shortYears,
            List<Evidence> endNotes)
            implements FileSchema {}

    /** What is remembered of an inferred file's values. */
    interface Values {
        /** The step of a path that enters a list's elements. Every other step is a name as the file spells it. */
        String ELEMENT = "\0[]";

        /** Whether every value at the path could be loaded as {@code type}, which may be any type at all. */
        boolean allFit(List<String> path, DataType type);

        /** The first value at the path that does not fit {@code type}, if there is one and it is known. */
        Optional<Evidence> firstMisfit(List<String> path, DataType type);

        /** The first line on which a top-level column has no value: an empty or null cell, or an absent key. */
        OptionalLong firstNull(String column);

        /** How a top-level column's values are written. */
        Notation notation(String column);
    }

    /** {@code line} counts from 1, and is the row in a sheet. */
    record Evidence(long line, String value) {}
}
