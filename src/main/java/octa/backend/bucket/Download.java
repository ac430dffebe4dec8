package octa.backend.bucket;

import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * A server's answer to a read, not yet checked against what was asked.
 *
 * @param contentLength negative if the server gave none
 * @param contentRange null if the server sends the whole object
 * @param version that of the object being sent, if the server names it
 */
public record Download(
        InputStream body,
        long contentLength,
        @Nullable String contentRange,
        @Nullable String version) {}
