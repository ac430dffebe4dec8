package octa.storage.model;

import java.io.IOException;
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
        /** No connection, a reset, a stall or a short body. Worth a retry. */
        UNREACHABLE,
        /** 429 or 5xx. Worth a retry. */
        UNAVAILABLE,
        IO_ERROR;

        public String id() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    private final Code code;
    private final String reason;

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

    public Code code() {
        return code;
    }

    public String reason() {
        return reason;
    }
}
