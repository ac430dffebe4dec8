package octa.backend.webdav;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.Objects;
import javax.net.ssl.SSLPeerUnverifiedException;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import org.apache.http.ConnectionClosedException;
import org.apache.http.NoHttpResponseException;
import org.apache.http.TruncatedChunkException;
import org.apache.http.client.ClientProtocolException;

/** HTTP's failures as storage failures. */
final class DavFailures {
    private DavFailures() {}

    static StorageException ofStatus(int status) {
        String http = " (HTTP " + status + ")";
        return switch (status) {
            case 401 -> new StorageException(Code.LOGIN_REFUSED, "login refused; check the user and password" + http);
            case 407 -> new StorageException(Code.LOGIN_REFUSED, "the proxy refused the login" + http);
            case 403 -> new StorageException(Code.PERMISSION_DENIED, "permission denied" + http);
            case 404, 410 -> new StorageException(Code.NOT_FOUND, "no such file or folder");
            case 200, 405, 501 -> new StorageException(Code.IO_ERROR, "the server does not offer WebDAV here" + http);
            default ->
                status == 408 || status == 429 || status >= 500
                        ? new StorageException(Code.UNAVAILABLE, "the server is unavailable" + http)
                        : new StorageException(Code.IO_ERROR, "the server refused the request" + http);
        };
    }

    static StorageException of(IOException failure) {
        Throwable root = failure;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof StorageException known) {
                return known;
            }
            if (cause instanceof CertificateException || cause instanceof SSLPeerUnverifiedException) {
                return new StorageException(
                        Code.IO_ERROR,
                        "the server's certificate is not trusted for this name; name a private authority in ca_file",
                        failure);
            }
            root = cause;
        }
        String why = switch (failure) {
            case UnknownHostException _ -> "no such host";
            case InterruptedIOException _ -> "it stopped answering";
            case NoHttpResponseException _, ConnectionClosedException _, TruncatedChunkException _ ->
                "it hung up before the end of its answer";
            case ClientProtocolException _ -> "its answer is not HTTP";
            default -> Objects.requireNonNullElse(root.getMessage(), "the connection was lost");
        };
        return new StorageException(Code.UNREACHABLE, "cannot reach the server: " + why, failure);
    }

    static StorageException malformed() {
        return new StorageException(Code.IO_ERROR, "the server's answer is not a valid WebDAV listing");
    }
}
