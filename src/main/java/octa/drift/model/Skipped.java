package octa.drift.model;

/** A file that gave no columns. {@code harmless} means that it does not look like a table, so the scan is still complete. */
public record Skipped(String file, String code, String reason, boolean harmless) {}
