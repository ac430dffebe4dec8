package octa.report;

import java.util.Locale;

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
    DUCKDB;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
