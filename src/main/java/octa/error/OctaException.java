package octa.error;

import org.jspecify.annotations.Nullable;

/** Ends a call. The message is one line that names the thing, the cause and, where there is one, the remedy. */
public class OctaException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public OctaException(String message) {
        this(message, null);
    }

    public OctaException(String message, @Nullable Throwable cause) {
        super(Printable.of(message), cause);
    }
}
