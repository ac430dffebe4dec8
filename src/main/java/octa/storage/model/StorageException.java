package octa.storage.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Objects;
import octa.error.Printable;
import org.jspecify.annotations.Nullable;

/** Why one file or folder could not be listed or read. The reason does not repeat its name, and holds no secret. */
public final class StorageException extends IOException {
    private static final long serialVersionUID = 1L;

    /** The stable {@code code} of an error in a payload. */
    public enum Code {
        NOT_FOUND,
        NOT_A_FOLDER,
        NOT_A_FILE,
        PERMISSION_DENIED,
        LOGIN_REFUSED,
        CHANGED,
        ARCHIVED,
        DANGLING_LINK,
        OUTSIDE_SANDBOX,
        LINK_INTO_OTHER_ROOT,
        /** Only a download could have compared the copies, and none was allowed. */
        NOT_VERIFIED,
        /** No connection, a reset, a stall or a short body. Worth a retry. */
        UNREACHABLE,
        /** 429 or 5xx. Worth a retry. */
        UNAVAILABLE,
        IO_ERROR;

        @JsonValue
        public String id() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    private final Code code;
    private final String reason;
    private @Nullable Duration retryAfter;

    public StorageException(Code code, String reason) {
        this(code, reason, null);
    }

    public StorageException(Code code, String reason, @Nullable Throwable cause) {
        super(reason, cause);
        this.code = code;
        this.reason = Printable.of(reason);
    }

    public static StorageException changed() {
        return new StorageException(Code.CHANGED, "changed after it was listed");
    }

    /** Any failed read as a storage failure. */
    public static StorageException of(IOException failure) {
        return failure instanceof StorageException known
                ? known
                : new StorageException(
                        Code.IO_ERROR, Objects.requireNonNullElse(failure.getMessage(), "read failed"), failure);
    }

    /**
     * Marks this failure as the server asking for fewer requests, and returns it.
     *
     * @param retryAfterHeader seconds or an HTTP date; anything else counts as absent
     */
    public StorageException throttled(@Nullable String retryAfterHeader) {
        retryAfter = retryAfterHeader == null ? Duration.ZERO : delay(retryAfterHeader.strip());
        return this;
    }

    private static Duration delay(String header) {
        try {
            return header.matches("[0-9]{1,9}")
                    ? Duration.ofSeconds(Long.parseLong(header))
                    : Duration.between(
                            Instant.now(), DateTimeFormatter.RFC_1123_DATE_TIME.parse(header, Instant::from));
        } catch (DateTimeParseException e) {
            return Duration.ZERO;
        }
    }

    public boolean isThrottled() {
        return retryAfter != null;
    }

    /** How long the server asked to be left alone; zero if it did not say. */
    public Duration retryAfter() {
        return retryAfter == null || retryAfter.isNegative() ? Duration.ZERO : retryAfter;
    }

    public Code code() {
        return code;
    }

    public String reason() {
        return reason;
    }
}
