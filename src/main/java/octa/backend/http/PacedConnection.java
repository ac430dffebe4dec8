package octa.backend.http;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.ProtocolException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A plain HTTP request that fails if its answer drips. The JDK takes a {@link PacedSocket} only for HTTPS. This passes on
 * what the SDKs use of a connection; the timeouts and redirects stay as {@link Transport} set them.
 */
final class PacedConnection extends HttpURLConnection {
    private final HttpURLConnection real;
    private final Duration timeout;

    PacedConnection(HttpURLConnection real, Duration timeout) {
        super(real.getURL());
        this.real = real;
        this.timeout = timeout;
    }

    @Override
    public void setRequestMethod(String name) throws ProtocolException {
        super.setRequestMethod(name);
        real.setRequestMethod(name);
    }

    @Override
    public void setRequestProperty(String name, String value) {
        real.setRequestProperty(name, value);
    }

    @Override
    public void addRequestProperty(String name, String value) {
        real.addRequestProperty(name, value);
    }

    @Override
    public void setDoOutput(boolean output) {
        real.setDoOutput(output);
    }

    @Override
    public OutputStream getOutputStream() throws IOException {
        return real.getOutputStream();
    }

    @Override
    public void connect() throws IOException {
        real.connect();
    }

    /** Connecting and waiting for the headers may each take the whole timeout. */
    @Override
    public int getResponseCode() throws IOException {
        if (responseCode < 0) {
            responseCode = Watchdog.limit(timeout.multipliedBy(2), real::disconnect, real::getResponseCode);
        }
        return responseCode;
    }

    @Override
    public @Nullable String getResponseMessage() throws IOException {
        return real.getResponseMessage();
    }

    @Override
    public @Nullable String getHeaderField(String name) {
        return real.getHeaderField(name);
    }

    @Override
    public Map<String, List<String>> getHeaderFields() {
        return real.getHeaderFields();
    }

    @Override
    public InputStream getInputStream() throws IOException {
        var _ = getResponseCode();
        return new PacedStream(real.getInputStream(), timeout);
    }

    @Override
    public @Nullable InputStream getErrorStream() {
        InputStream body = real.getErrorStream();
        return body == null ? null : new PacedStream(body, timeout);
    }

    @Override
    public void disconnect() {
        real.disconnect();
    }

    @Override
    public boolean usingProxy() {
        return real.usingProxy();
    }
}
