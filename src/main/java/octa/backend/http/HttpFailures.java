package octa.backend.http;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;
import octa.error.OctaException;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import org.jspecify.annotations.Nullable;

/**
 * Puts a failed request into octa's words. An SDK's message is never passed on, not even in a cause, because it may
 * repeat a signed URL or a server's echo of the credentials.
 */
public final class HttpFailures {
    private static final Pattern SERVICE_CODE = Pattern.compile("[A-Za-z_.]{1,60}");
    private static final Pattern TUNNEL =
            Pattern.compile("(?:Unable to tunnel through proxy.*?HTTP/\\S+|Tunnel failed, got:) (\\d{3})");

    private HttpFailures() {}

    /** {@code serviceCode} is the service's own name for the error, such as {@code SlowDown}. */
    public static StorageException ofStatus(int status, @Nullable String serviceCode) {
        return switch (status) {
            case 401 -> loginRefused(serviceCode);
            case 403 -> answered(Code.PERMISSION_DENIED, "permission denied", status, serviceCode);
            case 404, 410 -> new StorageException(Code.NOT_FOUND, "no such object");
            case 407 -> new StorageException(Code.LOGIN_REFUSED, "the proxy refused the login");
            case 408 -> answered(Code.UNREACHABLE, "the request timed out", status, serviceCode);
            case 412, 416 -> StorageException.changed();
            case 423 -> answered(Code.UNAVAILABLE, "is locked", status, serviceCode);
            case 429 -> answered(Code.UNAVAILABLE, "the server asks for fewer requests", status, serviceCode);
            default ->
                status >= 500
                        ? answered(Code.UNAVAILABLE, "the server is unavailable", status, serviceCode)
                        : answered(Code.IO_ERROR, "the server did not accept the request", status, serviceCode);
        };
    }

    /** As above, and marked as throttling if the status or the {@code Retry-After} header says so. */
    public static StorageException ofStatus(int status, @Nullable String serviceCode, @Nullable String retryAfter) {
        StorageException failure = ofStatus(status, serviceCode);
        boolean throttled =
                status == 429 || status == 503 || (retryAfter != null && failure.code() == Code.UNAVAILABLE);
        return throttled ? failure.throttled(retryAfter) : failure;
    }

    /** A failure to get credentials. Unless the network was at fault, it is a refused login with {@code reason}. */
    public static StorageException ofLogin(Exception failure, String reason) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            switch (cause) {
                case StorageException known -> {
                    return known;
                }
                case OctaException known -> {
                    return new StorageException(Code.LOGIN_REFUSED, String.valueOf(known.getMessage()));
                }
                case SocketException _,
                        UnknownHostException _,
                        InterruptedIOException _,
                        HttpTimeoutException _,
                        SSLException _ -> {
                    StorageException network = of(failure);
                    return new StorageException(network.code(), "cannot log in: " + network.reason());
                }
                default -> {}
            }
        }
        // The SDK's message may quote a token, or what a helper program printed.
        return new StorageException(Code.LOGIN_REFUSED, reason, withoutMessages(failure));
    }

    public static StorageException loginRefused(@Nullable String serviceCode) {
        return new StorageException(
                Code.LOGIN_REFUSED,
                "the server refused the login" + (isPlain(serviceCode) ? " (" + serviceCode + ")" : "")
                        + "; check the credentials");
    }

    public static StorageException noSuchBucket(String noun) {
        return new StorageException(Code.NOT_FOUND, "no such " + noun);
    }

    public static StorageException cutShort() {
        return new StorageException(Code.UNREACHABLE, "the server's answer was cut short");
    }

    /** A request that got no usable answer. */
    public static StorageException of(Exception failure) {
        IOException io = null;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof StorageException known) {
                return known;
            }
            if (cause instanceof CertificateException || cause instanceof SSLPeerUnverifiedException) {
                return new StorageException(
                        Code.IO_ERROR,
                        "the server's certificate is not trusted, has expired or names another host; name a private authority in ca_file or SSL_CERT_FILE",
                        cause);
            }
            // The JDK's newer client reports a failed connection with a cause that says less.
            if (cause instanceof UnresolvedAddressException) {
                return unreachable("the server's host was not found", io);
            }
            if (cause instanceof IOException deeper && !(io instanceof ConnectException)) {
                io = deeper;
            }
        }
        return switch (io) {
            case UnknownHostException e -> unreachable("the host " + e.getMessage() + " was not found", e);
            case ConnectException _, NoRouteToHostException _ -> unreachable("cannot connect to the server", io);
            case InterruptedIOException _, HttpTimeoutException _ ->
                unreachable("the server did not answer in time", io);
            case SocketException e -> unreachable("the connection to the server was lost", e);
            case SSLException e -> unreachable("the secure connection failed: " + e.getMessage(), e);
            case null -> notUnderstood(withoutMessages(failure));
            default -> other(io);
        };
    }

    public static StorageException notUnderstood() {
        return notUnderstood(null);
    }

    private static StorageException notUnderstood(@Nullable IOException cause) {
        return unreachable("the server's answer was cut short or is not this service's", cause);
    }

    /** A copy with only the class names and stack traces, for {@code --verbose}. */
    private static IOException withoutMessages(Throwable failure) {
        Throwable cause = failure.getCause();
        var copy = new IOException(failure.getClass().getName(), cause == null ? null : withoutMessages(cause));
        copy.setStackTrace(failure.getStackTrace());
        return copy;
    }

    private static StorageException other(IOException failure) {
        if (String.valueOf(failure.getMessage()).startsWith("too many authentication attempts")) {
            return ofStatus(407, null);
        }
        Matcher tunnel = TUNNEL.matcher(String.valueOf(failure.getMessage()));
        if (!tunnel.find()) {
            return notUnderstood(withoutMessages(failure));
        }
        int status = Integer.parseInt(tunnel.group(1));
        return status == 407
                ? ofStatus(status, null)
                : answered(Code.UNREACHABLE, "the proxy did not connect to the server", status, null);
    }

    private static StorageException unreachable(String reason, @Nullable IOException cause) {
        return new StorageException(Code.UNREACHABLE, reason, cause);
    }

    private static StorageException answered(Code code, String reason, int status, @Nullable String serviceCode) {
        return new StorageException(
                code, reason + " (HTTP " + status + (isPlain(serviceCode) ? " " + serviceCode : "") + ")");
    }

    private static boolean isPlain(@Nullable String serviceCode) {
        return serviceCode != null && SERVICE_CODE.matcher(serviceCode).matches();
    }
}
