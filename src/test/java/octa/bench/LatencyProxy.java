package octa.bench;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;

/** Adds a round-trip time to a server on this machine, half in each direction, and once more to each new connection. */
final class LatencyProxy implements AutoCloseable {
    private static final int PACKET = 64 << 10;

    /** Up to 8 MiB in flight each way, like a TCP window. */
    private static final int WINDOW = 128;

    /** An empty packet is the end of the stream. */
    private record Packet(long due, ByteBuffer bytes) {}

    private final ServerSocket listener = new ServerSocket(0, 1024, InetAddress.getLoopbackAddress());
    private final Duration roundTrip;

    LatencyProxy(InetSocketAddress server, Duration roundTrip) throws IOException {
        this.roundTrip = roundTrip;
        inBackground(() -> {
            while (true) {
                Socket client = listener.accept();
                inBackground(() -> serve(client, server));
            }
        });
    }

    InetSocketAddress address() {
        return new InetSocketAddress(listener.getInetAddress().getHostAddress(), listener.getLocalPort());
    }

    private void serve(Socket client, InetSocketAddress address) throws IOException, InterruptedException {
        Thread.sleep(roundTrip);
        try (client;
                var server = new Socket(address.getAddress(), address.getPort())) {
            Thread up = inBackground(() -> relay(client, server));
            relay(server, client);
            up.join();
        }
    }

    private void relay(Socket from, Socket to) throws IOException, InterruptedException {
        to.setTcpNoDelay(true);
        BlockingQueue<Packet> packets = new ArrayBlockingQueue<>(WINDOW);
        Thread receiver = inBackground(() -> {
            byte[] buffer = new byte[PACKET];
            try {
                for (int count = from.getInputStream().read(buffer);
                        count > 0;
                        count = from.getInputStream().read(buffer)) {
                    packets.put(new Packet(
                            System.nanoTime() + roundTrip.toNanos() / 2,
                            ByteBuffer.wrap(Arrays.copyOf(buffer, count))));
                }
            } finally {
                packets.put(new Packet(0, ByteBuffer.allocate(0)));
            }
        });
        try {
            for (Packet packet = packets.take(); packet.bytes().hasRemaining(); packet = packets.take()) {
                TimeUnit.NANOSECONDS.sleep(packet.due() - System.nanoTime());
                to.getOutputStream()
                        .write(packet.bytes().array(), 0, packet.bytes().remaining());
            }
            to.shutdownOutput();
        } finally {
            receiver.interrupt();
        }
    }

    private interface Task {
        void run() throws IOException, InterruptedException;
    }

    private static Thread inBackground(Task task) {
        return Thread.startVirtualThread(() -> {
            try {
                task.run();
            } catch (IOException | InterruptedException e) {
                // The other end has closed the connection.
            }
        });
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
