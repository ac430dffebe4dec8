package octa.backend.bucket;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Relays connections to a server. Once started, it passes the answers on at twenty bytes a second. */
final class Drip implements AutoCloseable {
    private final ServerSocket listener;
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private volatile boolean dripping;

    Drip(InetSocketAddress server) throws IOException {
        listener = new ServerSocket(0, 10, server.getAddress());
        var _ = threads.submit(() -> {
            while (true) {
                Socket client = listener.accept();
                var _ = threads.submit(() -> relay(client, server));
            }
        });
    }

    private Void relay(Socket client, InetSocketAddress server) throws IOException, InterruptedException {
        try (client;
                var origin = new Socket(server.getAddress(), server.getPort())) {
            var _ = threads.submit(() -> client.getInputStream().transferTo(origin.getOutputStream()));
            InputStream answers = origin.getInputStream();
            var buffer = new byte[8192];
            for (int count = answers.read(buffer); count >= 0; count = answers.read(buffer)) {
                int sent = 0;
                for (; dripping && sent < count; sent++) {
                    client.getOutputStream().write(buffer[sent]);
                    Thread.sleep(50);
                }
                client.getOutputStream().write(buffer, sent, count - sent);
            }
        }
        return null;
    }

    int port() {
        return listener.getLocalPort();
    }

    void start() {
        dripping = true;
    }

    void stop() {
        dripping = false;
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }
}
