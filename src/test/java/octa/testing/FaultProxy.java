package octa.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;

/** A TCP proxy in front of a test server, which breaks things on request. It needs to understand no protocol but HTTP's first line. */
public final class FaultProxy implements AutoCloseable {
    /** More than any listing in the tests, so that a connection that has carried this much is inside a file. */
    public static final int MID_BODY = 200_000;

    public enum Fault {
        RESET,
        /** The connection stays open and silent. */
        STALL,
        /** The connection is closed in good order, too early. */
        SHORT_BODY
    }

    private record Plan(Fault fault, Runnable before) {}

    private final InetSocketAddress server;
    private final ServerSocket listener;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final AtomicReference<Plan> plan = new AtomicReference<>();
    private final AtomicInteger answersLeft = new AtomicInteger();
    private final AtomicInteger faults = new AtomicInteger();
    private final List<String> requestLines = new CopyOnWriteArrayList<>();
    private final AtomicLong bytesAnswered = new AtomicLong();
    private volatile String answered = "";
    private volatile String answer = "";
    private volatile Fault outage;
    private volatile long cutAfter = Long.MAX_VALUE;
    private volatile long dripAfter = Long.MAX_VALUE;

    public FaultProxy(InetSocketAddress server) throws IOException {
        this.server = server;
        this.listener = new ServerSocket(0, 1024, InetAddress.ofLiteral("127.0.0.1"));
        Thread.startVirtualThread(this::acceptAll);
    }

    public InetSocketAddress address() {
        return new InetSocketAddress(listener.getInetAddress(), listener.getLocalPort());
    }

    /** How many faults it has caused, so that a test can show that it met one. */
    public int faults() {
        return faults.get();
    }

    /** The first line of each HTTP request so far. */
    public List<String> requestLines() {
        return requestLines;
    }

    public long bytesAnswered() {
        return bytesAnswered.get();
    }

    /** Breaks the next connection that is in the middle of a body, just after running {@code before}. */
    public void breakOnce(Fault fault, Runnable before) {
        plan.set(new Plan(fault, before));
    }

    /** Resets every connection once it has carried this many bytes. */
    public void cutEachConnectionAfter(long bytes) {
        cutAfter = bytes;
    }

    /** Slows every connection to ten bytes a second once it has carried this many. */
    public void dripAfter(long bytes) {
        dripAfter = bytes;
    }

    /** From now on nothing gets through. */
    public void goDown(Fault how) {
        outage = how;
    }

    public void comeBack() {
        outage = null;
    }

    /** Answers, in the server's place, so many HTTP requests whose first line holds {@code name}. */
    public void answer(String name, int times, int status, String body) {
        answered = name;
        answer = "HTTP/1.1 " + status + " Fault\r\nConnection: close\r\nContent-Length: " + body.length() + "\r\n\r\n"
                + body;
        answersLeft.set(times);
    }

    private void acceptAll() {
        try {
            while (true) {
                Socket client = listener.accept();
                Thread.startVirtualThread(() -> relay(client));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private void relay(Socket client) {
        try (client;
                var upstream = new Socket(server.getAddress(), server.getPort())) {
            sockets.add(client);
            client.setTcpNoDelay(true);
            upstream.setTcpNoDelay(true);
            var ended = new CountDownLatch(1);
            Thread.startVirtualThread(() -> pump(() -> requests(client, upstream), ended));
            Thread.startVirtualThread(() -> pump(() -> answers(upstream, client), ended));
            ended.await();
        } catch (IOException | InterruptedException e) {
            // The client sees a closed connection.
        }
    }

    private interface Direction {
        /** Returns whether the connection is to end. */
        boolean copy() throws IOException;
    }

    private static void pump(Direction direction, CountDownLatch ended) {
        try {
            if (direction.copy()) {
                ended.countDown();
            }
        } catch (IOException e) {
            ended.countDown();
        }
    }

    private boolean requests(Socket client, Socket upstream) throws IOException {
        byte[] buffer = new byte[16 << 10];
        InputStream in = client.getInputStream();
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            String firstLine =
                    new String(buffer, 0, count, ISO_8859_1).lines().findFirst().orElse("");
            requestLines.add(firstLine);
            if (firstLine.startsWith("GET ") && firstLine.contains(answered) && answersLeft.getAndDecrement() > 0) {
                faults.incrementAndGet();
                client.getOutputStream().write(answer.getBytes(ISO_8859_1));
                return true;
            }
            upstream.getOutputStream().write(buffer, 0, count);
        }
        return true;
    }

    private boolean answers(Socket upstream, Socket client) throws IOException {
        byte[] buffer = new byte[16 << 10];
        InputStream in = upstream.getInputStream();
        long sent = 0;
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            sent += count;
            bytesAnswered.addAndGet(count);
            Fault fault = sent > cutAfter ? Fault.RESET : outage;
            Plan due = sent > MID_BODY ? plan.getAndSet(null) : null;
            if (due != null) {
                due.before().run();
                fault = due.fault();
            }
            if (fault != null) {
                faults.incrementAndGet();
                client.setSoLinger(fault == Fault.RESET, 0);
                return fault != Fault.STALL;
            }
            int atOnce = (int) Math.clamp(dripAfter - (sent - count), 0L, (long) count);
            client.getOutputStream().write(buffer, 0, atOnce);
            for (int at = atOnce; at < count; at++) {
                client.getOutputStream().write(buffer[at]);
                LockSupport.parkNanos(100_000_000);
            }
        }
        return true;
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}
