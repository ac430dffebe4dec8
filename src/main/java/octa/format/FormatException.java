package octa.format;

import java.io.IOException;
import java.util.Locale;
import octa.error.Printable;
import org.jspecify.annotations.Nullable;

/** Why a file that could be read gave no columns. The reason does not repeat the file's name. */
public final class FormatException extends IOException {
    private static final long serialVersionUID = 1L;

    /** The stable {@code code} of a skipped file. */
    public enum Code {
        EMPTY,
        TRUNCATED,
        CORRUPT,
        ENCRYPTED,
        /** Not what its extension says. */
        WRONG_FORMAT,
        /** Valid, but with a feature that octa does not read. */
        UNSUPPORTED,
        TOO_LARGE,
        /** A reader failed in a way that it does not explain. */
        READER_FAILED,
        /** Looks like data, but does not show its format. */
        UNREAD_TABLE,
        /** Can be read in more than one way. The reason names the line, and the option that settles it. */
        AMBIGUOUS;

        public String id() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    private final Code code;
    private final String reason;

    public FormatException(Code code, String reason) {
        this(code, reason, null);
    }

    public FormatException(Code code, String reason, @Nullable Throwable cause) {
        super(reason, cause);
        this.code = code;
        this.reason = Printable.of(reason);
    }

    public Code code() {
        return code;
    }

    public String reason() {
        return reason;
    }
}
