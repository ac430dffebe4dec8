package octa.data.model;

/** A file, or a piece of one, that was not compared. Unless it is {@code harmless}, the answer is incomplete. */
public record SkippedPart(Role side, String file, String code, String reason, boolean harmless) {}
