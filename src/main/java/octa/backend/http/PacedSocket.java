package octa.backend.http;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Proxy;
import java.net.Socket;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A socket that is read through a {@link PacedStream}. It lies under TLS, where one record can drip for hours. */
public final class PacedSocket extends Socket {
    private final Duration timeout;
    private @Nullable PacedStream in;

    public PacedSocket(Duration timeout) {
        super(Proxy.NO_PROXY);
        this.timeout = timeout;
    }

    @Override
    public InputStream getInputStream() throws IOException {
        return paced();
    }

    private synchronized PacedStream paced() throws IOException {
        if (in == null) {
            in = new PacedStream(super.getInputStream(), timeout);
        }
        return in;
    }

    /** Each request starts the count again, so that the waits for many short answers do not add up. */
    @Override
    public OutputStream getOutputStream() throws IOException {
        PacedStream answers = paced();
        return new FilterOutputStream(super.getOutputStream()) {
            @Override
            public void write(byte[] buffer, int offset, int length) throws IOException {
                answers.restart();
                out.write(buffer, offset, length);
            }
        };
    }
}
