package octa.error;

import io.quarkus.runtime.ImageMode;
import java.util.ArrayList;
import java.util.List;

/** Any failure as the one line that the command line and MCP show. */
public final class Failures {
    private static final int MAX_CAUSES = 20;

    private Failures() {}

    public static String describe(Throwable failure) {
        List<Throwable> causes = causes(failure);
        for (Throwable cause : causes) {
            if (cause instanceof OutOfMemoryError) {
                return String.valueOf(cause.getMessage()).contains("native thread")
                        ? "out of threads; run fewer jobs (--jobs) or calls at once, or raise the limit with ulimit -u"
                        : "out of memory; split the job with include patterns, or " + moreMemory();
            }
            if (isOutOfDescriptors(cause)) {
                return "too many open files; run fewer jobs (--jobs) or calls at once, or raise the limit with ulimit -n";
            }
        }
        for (Throwable cause : causes) {
            if (cause instanceof OctaException) {
                return String.valueOf(cause.getMessage());
            }
        }
        return "an unexpected failure, which is a bug in octa; please report it with what the same command prints under -v";
    }

    private static String moreMemory() {
        return ImageMode.current().isNativeImage()
                ? "run it where there is more"
                : "allow more, as in OCTA_JAVA_OPTS=-Xmx8g";
    }

    /** The process is at fault and not the file, so this ends a call even where a failed read would not. */
    public static boolean isOutOfDescriptors(Throwable failure) {
        for (Throwable cause : causes(failure)) {
            String message = String.valueOf(cause.getMessage());
            if (!(cause instanceof OctaException)
                    && (message.endsWith("Too many open files")
                            || message.endsWith("(Too many open files)")
                            || message.endsWith("Too many open files in system"))) {
                return true;
            }
        }
        return false;
    }

    /** A stack trace without other libraries' messages, which may quote a signed URL or a credential. */
    public static String trace(Throwable failure) {
        var text = new StringBuilder();
        for (Throwable cause : causes(failure)) {
            text.append(text.isEmpty() ? "" : "Caused by: ")
                    .append(cause.getClass().getName());
            boolean harmless =
                    cause instanceof OctaException || cause instanceof Error || cause instanceof NullPointerException;
            text.append(harmless ? ": " + cause.getMessage() : "").append('\n');
            for (StackTraceElement frame : cause.getStackTrace()) {
                text.append("    at ").append(frame).append('\n');
            }
        }
        return text.toString();
    }

    private static List<Throwable> causes(Throwable failure) {
        List<Throwable> causes = new ArrayList<>();
        for (Throwable cause = failure; cause != null && causes.size() < MAX_CAUSES; cause = cause.getCause()) {
            causes.add(cause);
        }
        return causes;
    }
}
