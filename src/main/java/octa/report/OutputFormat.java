package octa.report;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The values of {@code --format}. */
public enum OutputFormat {
    TABLE,
    TSV,
    CSV,
    JSON,
    JSONL,
    PATHS,
    PATHS0,
    HTML,
    JUNIT,
    DUCKDB,
    /** Only as a report file. */
    PARQUET;

    /** The formats that every question has, and then these. */
    public static List<OutputFormat> commonAnd(OutputFormat... own) {
        return Stream.concat(Stream.of(TABLE, TSV, CSV, JSON, JSONL, HTML, JUNIT), Stream.of(own))
                .toList();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
