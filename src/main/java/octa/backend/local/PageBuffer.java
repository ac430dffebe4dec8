package octa.backend.local;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/**
 * A borrowed buffer outside the heap that starts on a page. The JDK's own starts 16 bytes after one, and on AMD Zen 3 the
 * kernel takes four times as long to copy to there.
 */
final class PageBuffer implements AutoCloseable {
    /** Small enough to be in the core's cache still when it is copied on. */
    static final int SIZE = 64 << 10;

    private static final int PAGE = 4096;

    /** Threads that shared buffers would keep moving them between the cores' caches. */
    private static final ThreadLocal<Deque<PageBuffer>> FREE = ThreadLocal.withInitial(ArrayDeque::new);

    /** Virtual threads come and go, so they share theirs. */
    private static final Deque<PageBuffer> SHARED = new ConcurrentLinkedDeque<>();

    private final ByteBuffer bytes =
            ByteBuffer.allocateDirect(SIZE + PAGE).alignedSlice(PAGE).order(ByteOrder.nativeOrder());
    private final Deque<PageBuffer> home;
    private long address;

    private PageBuffer(Deque<PageBuffer> home) {
        this.home = home;
    }

    static PageBuffer borrow() {
        Deque<PageBuffer> home = Thread.currentThread().isVirtual() ? SHARED : FREE.get();
        PageBuffer free = home.poll();
        return free != null ? free : new PageBuffer(home);
    }

    ByteBuffer bytes() {
        return bytes;
    }

    long address() {
        if (address == 0) {
            address = MemorySegment.ofBuffer(bytes.duplicate().clear()).address();
        }
        return address;
    }

    @Override
    public void close() {
        bytes.clear();
        home.push(this);
    }
}
