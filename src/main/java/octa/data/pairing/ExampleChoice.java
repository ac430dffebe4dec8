package octa.data.pairing;

import com.google.common.collect.Iterators;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import octa.data.model.Both;
import octa.data.model.DataRequest;
import octa.data.model.ExampleRow;
import octa.data.model.ExampleRows;
import octa.data.model.Role;
import octa.storage.io.ByteLog;
import octa.storage.io.Spool;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the first rows of each kind of difference, and of each changed column. Only their places stay in memory, so wide
 * rows cost none. Many threads offer rows at once.
 */
final class ExampleChoice implements AutoCloseable {
    /** A position holds the part's place on its side, then the row's number, and then the side, so that sides take turns. */
    private static final int NUMBER_BITS = 39;

    /** All the columns together keep at most this many rows, or one each. */
    private static final int MAX_BY_COLUMN = 20_000;

    private static final int ENTRY_BYTES = Long.BYTES + Integer.BYTES;

    /** A row, or an old row and its counterpart, in the log. */
    private record Kept(long position, long place, int length) {}

    private static final Comparator<Kept> ORDER =
            Comparator.comparingLong(Kept::position).thenComparingLong(Kept::place);

    private static final Spool.Codec<Kept> ON_DISK = new Spool.Codec<>() {
        @Override
        public void write(DataOutput out, Kept row) throws IOException {
            out.writeLong(row.position);
            out.writeLong(row.place);
            out.writeInt(row.length);
        }

        @Override
        public Kept read(DataInput in) throws IOException {
            return new Kept(in.readLong(), in.readLong(), in.readInt());
        }
    };

    /** The first so many rows that were offered to it. */
    private static final class First {
        final PriorityQueue<Kept> latestFirst = new PriorityQueue<>(ORDER.reversed());
        final int most;
        volatile long before = Long.MAX_VALUE;

        First(int most) {
            this.most = most;
        }

        synchronized void add(Kept row) {
            latestFirst.add(row);
            if (latestFirst.size() > most) {
                latestFirst.remove();
            }
            before = latestFirst.size() < most ? Long.MAX_VALUE : latestFirst.element().position;
        }

        Iterator<Kept> inOrder() {
            return latestFirst.stream().sorted(ORDER).iterator();
        }
    }

    private final PairedTables tables;
    private final ByteLog log;
    private final RowReading reading;
    private final int most;
    private final Both<First> lone;
    private final First changed;
    private final First[] byColumn;
    private final @Nullable Spool<Kept> all;

    ExampleChoice(PairedTables tables, DataRequest request, ByteLog log, RowReading reading) {
        this.tables = tables;
        this.log = log;
        this.reading = reading;
        this.most = Math.max(1, request.examples());
        this.lone = Both.each(_ -> new First(most));
        this.changed = new First(most);
        this.byColumn = new First[tables.plan().compared().size()];
        Arrays.setAll(byColumn, _ -> new First(Math.clamp(MAX_BY_COLUMN / byColumn.length, 1, most)));
        this.all = request.allRows() ? new Spool<>(ORDER, ON_DISK) : null;
    }

    void offer(Suspect row) {
        First first = lone.get(tables.side(row));
        long position = position(row);
        if (all != null || position < first.before) {
            Kept kept = keep(position, row.bytes(), row.at(), row.length());
            if (position < first.before) {
                first.add(kept);
            }
        }
    }

    void offer(Suspect older, Suspect newer, CellChanges changes, int count) {
        long position = position(older);
        Kept kept = all == null ? null : keep(position, older, newer);
        for (int change = -1; change < count; change++) {
            First first = change < 0 ? changed : byColumn[changes.column(change)];
            if (position < first.before) {
                kept = kept == null ? keep(position, older, newer) : kept;
                first.add(kept);
            }
        }
    }

    private long position(Suspect row) {
        boolean old = tables.side(row) == Role.OLD;
        long part = Math.min(row.part() - (old ? 0 : tables.oldParts()), (1L << (Long.SIZE - 2 - NUMBER_BITS)) - 2);
        return (part << NUMBER_BITS | Math.min(row.number(), (1L << NUMBER_BITS) - 1)) << 1 | (old ? 0 : 1);
    }

    private Kept keep(long position, Suspect older, Suspect newer) {
        byte[] both = Arrays.copyOfRange(older.bytes(), older.at(), older.at() + older.length() + newer.length());
        System.arraycopy(newer.bytes(), newer.at(), both, older.length(), newer.length());
        return keep(position, both, 0, both.length);
    }

    private Kept keep(long position, byte[] bytes, int from, int length) {
        var kept = new Kept(position, log.append(bytes, from, length), length);
        if (all != null) {
            all.add(kept);
        }
        return kept;
    }

    /** Call once every row has been offered. {@code columns} are the changed ones, the worst first. */
    ExampleRows result(List<Integer> columns) {
        List<Iterator<Kept>> turns = new ArrayList<>();
        columns.forEach(column -> turns.add(byColumn[column].inOrder()));
        turns.addAll(
                Math.min(1, turns.size()),
                List.of(lone.older().inOrder(), lone.newer().inOrder()));
        Set<Kept> chosen = new LinkedHashSet<>();
        while (chosen.size() < most && !turns.isEmpty()) {
            turns.removeIf(rows -> !takeOne(rows, chosen));
        }
        changed.inOrder().forEachRemaining(chosen::add);
        List<Kept> ranked = chosen.stream().limit(most).toList();
        List<ExampleRow> every = all == null ? List.of() : indexed(all);
        ByteLog kept = log;
        RowReading rows = reading;
        return count -> {
            if (count > ranked.size() && every.size() > ranked.size()) {
                return every.subList(0, Math.min(count, every.size()));
            }
            List<Kept> some = ranked.stream().limit(count).sorted(ORDER).toList();
            return ExampleRows.lazy(
                    some.size(), index -> load(kept, some.get(index).place, some.get(index).length, rows));
        };
    }

    private static boolean takeOne(Iterator<Kept> rows, Set<Kept> chosen) {
        while (rows.hasNext()) {
            if (chosen.add(rows.next())) {
                return true;
            }
        }
        return false;
    }

    /** Writes the rows' places in order, in blocks, so that any of them can be found by its number. */
    private List<ExampleRow> indexed(Spool<Kept> sorted) {
        int perBlock = 1 << 12;
        List<Long> blocks = new ArrayList<>();
        Iterators.partition(sorted.iterator(), perBlock).forEachRemaining(rows -> {
            ByteBuffer block = ByteBuffer.allocate(ENTRY_BYTES * rows.size());
            rows.forEach(row -> block.putLong(row.place).putInt(row.length));
            blocks.add(log.append(block.array(), 0, block.capacity()));
        });
        ByteLog kept = log;
        RowReading rows = reading;
        return ExampleRows.lazy(sorted.size(), index -> {
            ByteBuffer entry = ByteBuffer.allocate(ENTRY_BYTES);
            kept.read(
                    blocks.get(index / perBlock) + (long) ENTRY_BYTES * (index % perBlock),
                    entry.array(),
                    0,
                    ENTRY_BYTES);
            return load(kept, entry.getLong(), entry.getInt(), rows);
        });
    }

    private static ExampleRow load(ByteLog log, long place, int length, RowReading reading) {
        var row = new Suspect(new byte[length], 0);
        log.read(place, row.bytes(), 0, length);
        return reading.example(row, row.length() == length ? null : new Suspect(row.bytes(), row.length()));
    }

    @Override
    public void close() {
        if (all != null) {
            all.close();
        }
    }
}
