package octa.storage.io;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.AbstractCollection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import octa.run.MemoryPool;
import org.jspecify.annotations.Nullable;

/**
 * A sorted collection of any size. It stays in memory while it is small, and moves to a temporary file when it is not.
 * Add every item first, in any order and from any thread; then iterate as often as needed. Equal items are all kept, in
 * no particular order.
 */
public final class Spool<T> extends AbstractCollection<T> implements AutoCloseable {
    /** How an item is kept on disk. Several threads may read at once. */
    public interface Codec<T> {
        void write(DataOutput out, T item) throws IOException;

        T read(DataInput in) throws IOException;
    }

    /** A listing within the default file limit stays in memory. */
    private static final int MAX_IN_MEMORY = 128 << 10;

    private static final int IN_ORDER_BATCH = 1 << 10;

    /** Memory is claimed for this many items at a time. */
    private static final int CLAIM = 4 << 10;

    /** An estimate. */
    private static final long BYTES_PER_ITEM = 300;

    private final MemoryPool.Claim memory = new MemoryPool.Claim();
    private final Comparator<? super T> order;
    private final Codec<T> codec;
    private final int maxInMemory;
    private List<T> held = new ArrayList<>();
    private @Nullable SortedRuns<T> spilled;

    private long count;
    private boolean sealed;
    private boolean heldInOrder = true;
    private @Nullable T last;

    public Spool(Comparator<? super T> order, Codec<T> codec) {
        this(order, codec, MAX_IN_MEMORY);
    }

    /** {@code maxInMemory} should be low for items that are much larger than a listed file. */
    public Spool(Comparator<? super T> order, Codec<T> codec, int maxInMemory) {
        this.order = order;
        this.codec = codec;
        this.maxInMemory = maxInMemory;
    }

    @Override
    public synchronized boolean add(T item) {
        if (sealed) {
            throw new IllegalStateException("the spool has already been read");
        }
        heldInOrder = heldInOrder && (last == null || order.compare(last, item) <= 0);
        last = item;
        held.add(item);
        count++;
        // Items that come in order extend the run on disk, so holding many of them would save no merging.
        boolean extendsRun = spilled != null && heldInOrder && held.size() >= IN_ORDER_BATCH;
        if (extendsRun
                || held.size() >= maxInMemory
                || (held.size() % CLAIM == 0 && !memory.tryAdd(CLAIM * BYTES_PER_ITEM))) {
            spill();
        }
        return true;
    }

    @Override
    public synchronized Iterator<T> iterator() {
        if (!sealed) {
            sealed = true;
            if (spilled == null) {
                held.sort(order);
            } else {
                spill();
            }
        }
        return spilled == null ? Collections.unmodifiableList(held).iterator() : spilled.merged();
    }

    @Override
    public int size() {
        return (int) Math.min(count(), Integer.MAX_VALUE);
    }

    public synchronized long count() {
        return count;
    }

    @Override
    public synchronized void close() {
        sealed = true;
        memory.close();
        if (spilled != null) {
            spilled.close();
        }
    }

    private void spill() {
        if (spilled == null) {
            spilled = new SortedRuns<>(order, codec);
        }
        held.sort(order);
        spilled.append(held);
        last = held.isEmpty() ? last : held.getLast();
        held = new ArrayList<>();
        heldInOrder = true;
        memory.close();
    }
}
