package octa.table;

import java.io.IOException;
import octa.error.OctaException;
import octa.format.FormatException;
import octa.storage.model.StorageException;

/** Table libraries wrap every failure in unchecked exceptions of their own. This finds the cause again. */
final class LogFailures {
    private static final int MAX_CAUSES = 20;
    private static final int MAX_DETAIL = 200;

    interface Step<T> {
        T run() throws IOException;
    }

    private LogFailures() {}

    /** Runs a step that reads {@code what}, as in "the log". */
    static <T> T guard(String what, Step<T> step) throws StorageException, FormatException {
        try {
            return step.run();
        } catch (IOException | RuntimeException | StackOverflowError | LinkageError failure) {
            String detail = "";
            Throwable cause = failure;
            for (int i = 0; cause != null && i < MAX_CAUSES; i++, cause = cause.getCause()) {
                detail = switch (cause) {
                    case OctaException ending -> throw ending;
                    case OutOfMemoryError memory -> throw memory;
                    case StorageException storage -> throw storage;
                    case FormatException format -> throw format;
                    default -> cause.getMessage() == null ? detail : ": " + firstLine(cause.getMessage());
                };
            }
            throw new FormatException(FormatException.Code.CORRUPT, what + " cannot be read" + detail, failure);
        }
    }

    private static String firstLine(String message) {
        String line = message.lines().findFirst().orElse("");
        return line.length() > MAX_DETAIL ? line.substring(0, MAX_DETAIL) + "..." : line;
    }
}
