package octa.backend.http;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A server's successful answer to a read, before {@link RangeBody} has checked it.
 *
 * @param headers looks up a response header by name
 * @param version the ETag or generation of what is being sent, if the server names it
 * @param connection closing it must not download the rest of the body
 */
public record Download(
        int status,
        Function<String, @Nullable String> headers,
        @Nullable String version,
        InputStream body,
        Closeable connection) {

    /** An ETag without its quotes and weak marker, which listings and headers write differently. */
    public static String bareTag(String tag) {
        return (tag.startsWith("W/") ? tag.substring(2) : tag).replace("\"", "");
    }

    public void release() {
        try {
            connection.close();
        } catch (IOException ignored) {
            // Only the connection is lost.
        }
    }
}
