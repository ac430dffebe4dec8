package octa.backend.http;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.time.Duration;
import javax.net.ssl.SSLSocketFactory;

/** TLS over a {@link PacedSocket}. The JDK asks for an unconnected socket, connects it, and then has TLS put on it. */
final class PacedTls extends SSLSocketFactory {
    private final SSLSocketFactory tls;
    private final Duration timeout;

    PacedTls(SSLSocketFactory tls, Duration timeout) {
        this.tls = tls;
        this.timeout = timeout;
    }

    @Override
    public Socket createSocket() {
        return new PacedSocket(timeout);
    }

    @Override
    public Socket createSocket(Socket plain, String host, int port, boolean autoClose) throws IOException {
        return tls.createSocket(plain, host, port, autoClose);
    }

    /** The JDK falls back to this when a socket is lost. It would bypass the proxy and the timeouts. */
    @Override
    public Socket createSocket(String host, int port) throws SocketException {
        throw new SocketException("connection lost");
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress localHost, int localPort) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) {
        throw new UnsupportedOperationException();
    }

    @Override
    public String[] getDefaultCipherSuites() {
        return tls.getDefaultCipherSuites();
    }

    @Override
    public String[] getSupportedCipherSuites() {
        return tls.getSupportedCipherSuites();
    }
}
