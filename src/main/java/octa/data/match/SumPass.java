package octa.data.match;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import octa.data.cell.CellColumn;
import octa.data.cell.CellKind;
import octa.data.cell.CellValue;
import octa.data.cell.TokenBuffer;
import octa.data.column.ColumnFacts;
import octa.data.column.ColumnPlan;
import octa.data.column.SideFacts;
import octa.data.encode.Encoding;
import octa.data.encode.RowEncoder;
import octa.data.model.Both;
import octa.data.model.ExampleRow;
import octa.data.model.Role;
import octa.data.part.Omissions;
import octa.data.part.Part;
import octa.data.part.PartColumn;
import octa.format.Batch;
import octa.format.BatchConsumer;

/** The first pass, and for equal data the only one: it sums the hashes of the rows. */
final class SumPass {
    private static final int MIN_BUCKETS = 1 << 8;
    private static final int MAX_BUCKETS = 1 << 15;
    private static final int KEY_SLOTS = 1 << 18;

    final Pass pass;

    /** Of all that is certain, by key; and with all that is in doubt too. */
    final BucketSums certain;

    final BucketSums exact;
    final Map<Role, ExampleRow.Position> repeatedKeys = new ConcurrentHashMap<>();

    private final Matching matching;
    private final Encoding encoding;
    private final Both<Repeats> repeats = Both.each(_ -> new Repeats(KEY_SLOTS));
    private final LongAdder sampledBytes = new LongAdder();
    private final LongAdder sampledRows = new LongAdder();

    SumPass(Matching matching, Encoding encoding, boolean isFirst) {
        this.matching = matching;
        this.encoding = encoding;
        long size = matching.parts().stream().mapToLong(Part::size).sum();
        // More buckets leave fewer rows to sort if some differ, but those of a small table must cost little to clear.
        int buckets = Math.clamp(
                Long.highestOneBit(size / 256), MIN_BUCKETS, size < 4L << 30 ? MAX_BUCKETS : 8 * MAX_BUCKETS);
        int threads = Math.min(matching.tasks().cores(), 8);
        boolean anyDoubt = encoding.readings().stream()
                .anyMatch(reading -> !reading.doubts().isEmpty());
        this.certain = new BucketSums(buckets, threads);
        this.exact = new BucketSums(anyDoubt ? buckets : 1, threads);
        this.pass = new Pass(matching, encoding, isFirst, Summer::new);
    }

    /** About how long a row's cells are, as tokens. */
    long rowBytes() {
        return sampledBytes.sum() / Math.max(1, sampledRows.sum());
    }

    /** Reads the first batch of a part on each side. Most readings are then settled before the first pass. */
    static Both<SideFacts> sample(Matching matching, Encoding encoding) {
        final class Enough extends IOException {
            private static final long serialVersionUID = 1L;
        }
        Both<SideFacts> facts = Both.each(_ -> new SideFacts(matching.plan()));
        List<Part> firsts = Stream.of(Role.values())
                .flatMap(side -> matching.parts().stream()
                        .filter(part -> part.side() == side)
                        .filter(part -> part.columns().stream()
                                .anyMatch(column -> column.writing() != PartColumn.Writing.STORED))
                        .limit(1))
                .toList();
        matching.tasks().forEach(firsts, part -> {
            var encoder = new RowEncoder(encoding, part);
            var cells = new CellColumn(matching.hash());
            BatchConsumer first = rows -> {
                Batch batch = encoder.observe(rows);
                matching.plan().compared().forEach(column -> encoder.encode(batch, column, cells));
                matching.plan().watched().forEach(lone -> encoder.encode(batch, lone.column(), cells));
                matching.plan().filters().values().forEach(column -> encoder.encode(batch, column, cells));
                throw new Enough();
            };
            // The pass itself reports what fails here.
            var _ = new Omissions(matching.hash(), matching.run()).attempt(part.side(), part.name(), () -> {
                part.pieces(1).getFirst().read(first, matching.run());
                return true;
            });
            facts.get(part.side()).add(encoder.facts());
        });
        return facts;
    }

    private final class Summer implements Pass.Worker {
        private final int thread;
        private final RowHasher hasher = new RowHasher(encoding);
        private final CellColumn loneCells = new CellColumn(matching.hash());
        private final CellValue cell = new CellValue();
        private final TokenBuffer sample = new TokenBuffer();

        Summer(int thread) {
            this.thread = thread;
        }

        @Override
        public void batch(RowEncoder encoder, int index, Batch batch) {
            Part part = matching.parts().get(index);
            int size = batch.size();
            sample.setLength(0);
            hasher.hash(encoder, batch, (column, cells) -> {
                cells.write(size - 1, sample);
                for (int row = 0; hasher.isDoubtful(column) && row < size; row++) {
                    encoder.facts().of(matching.plan().compared().get(column).node()).residueSum += cells.residues[row];
                }
            });
            sampledBytes.add(sample.length());
            sampledRows.increment();
            certain.add(thread, hasher.keys.high, hasher.rows, size, part.side());
            if (hasher.anyDoubt()) {
                exact.add(thread, hasher.firm.high, hasher.exact, size, part.side());
            }
            int repeat = matching.plan().keyCount() == 0
                    ? -1
                    : repeats.get(part.side()).add(hasher.keys.low, size);
            if (repeat >= 0) {
                repeatedKeys.put(
                        part.side(), new ExampleRow.Position(part.name(), part.rowUnit(), batch.numbers()[repeat]));
            }
            for (ColumnPlan.Watched watched : matching.plan().watched()) {
                if (watched.lone().side() == part.side()) {
                    watch(encoder, batch, watched);
                }
            }
        }

        /** Numbers count as doubles here, since text and a stored float are read alike only once their columns are paired. */
        private void watch(RowEncoder encoder, Batch batch, ColumnPlan.Watched watched) {
            ColumnFacts facts = encoder.facts().of(watched.column().node());
            encoder.encode(batch, watched.column(), loneCells);
            for (int row = 0; row < batch.size(); row++) {
                if (loneCells.kind(row) > CellKind.EMPTY) {
                    long value = loneCells.get(row, cell).isNumber()
                            ? matching.hash().mix(Double.doubleToLongBits(cell.toDouble()), 0)
                            : loneCells.hashOf(row);
                    facts.valueSum += value;
                    facts.keyedValues.add(matching.hash().mix(hasher.keys.high[row], value));
                }
            }
            if (facts.hasValues() || facts.has(ColumnFacts.EMPTY | ColumnFacts.QUOTED_BLANK)) {
                watched.lone().noteValue();
            }
        }
    }
}
