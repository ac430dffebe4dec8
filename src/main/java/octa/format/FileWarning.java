package octa.format;

/**
 * A warning about one file. The message does not name the file.
 *
 * @param subject what it is about, such as a column; warnings of one code and subject are shown as one
 */
public record FileWarning(String code, String subject, String message) {}
