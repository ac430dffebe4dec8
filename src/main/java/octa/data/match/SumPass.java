package octa.data.match;

import com.dynatrace.hash4j.hashing.HashValue128;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import octa.data.cell.RowEncoder;
import octa.data.model.Both;
import octa.data.model.RowDifferences;
import octa.data.model.SkippedPart;
import octa.data.part.Part;
import octa.data.part.SeededHash;
import octa.format.FormatException;
import octa.format.RowConsumer;
import octa.format.Value;

/** The first pass, and for equal data the only one: it sums the hashes of each side's rows. */
public final class SumPass {
    private static final int MIN_BUCKETS = 1 << 8;
    private static final int MAX_BUCKETS = 1 << 16;

    private final Matching matching;
    private final int buckets;
    private final Both<BucketSums> totals;
    private final Both<KeyRepeats> repeats = Both.each(KeyRepeats::new);
    private final Map<Integer, List<BucketSums>> unfinished = new HashMap<>();
    private final BitSet finished = new BitSet();
    private final List<Part> parts;

    public SumPass(Matching matching, List<Part> parts) {
        this.matching = matching;
        this.parts = parts;
        // Each part has sums of its own until it is read to its end, and those must cost little beside reading it.
        long meanSize = parts.stream().mapToLong(Part::size).sum() / Math.max(1, parts.size());
        this.buckets = Math.clamp(Long.highestOneBit(meanSize / 256), MIN_BUCKETS, MAX_BUCKETS);
        this.totals = Both.each(_ -> new BucketSums(buckets));
    }

    public void run() {
        matching.tasks().forEach(matching.pieces(parts), this::sum);
    }

    /** Of the parts that could be read. */
    public Both<Long> rowCounts() {
        return totals.map(BucketSums::rows);
    }

    /** Finds what differs, with a second pass if anything does. */
    public RowDifferences differences() {
        BitSet differing = totals.older().differingFrom(totals.newer());
        RowDifferences found = RowDifferences.NONE;
        if (!differing.isEmpty()) {
            long rows = totals.older().rows() + totals.newer().rows();
            long bytes = totals.older().bytes() + totals.newer().bytes();
            var estimate = new DifferencePass.Estimate(rows / buckets * differing.cardinality(), bytes / rows);
            List<Part> readable = finished.stream().mapToObj(parts::get).toList();
            found = new DifferencePass(matching, readable, differing, buckets).run(estimate, repeats);
        }
        repeats.list().forEach(side -> side.report(matching.run()));
        return found;
    }

    private void sum(Matching.Piece piece) {
        Part part = piece.part();
        RowEncoder encoder = matching.plan().encoder(part.columns());
        SeededHash hash = matching.hash();
        int keyCount = matching.plan().keyCount();
        KeyRepeats keys = repeats.get(part.side());
        var sums = new BucketSums(buckets);
        var rows = new RowConsumer() {
            @Override
            public void row(long number, Value[] cells) {
                encoder.encode(cells);
                HashValue128 row = hash.of(encoder.bytes(), encoder.length());
                HashValue128 key = keyCount == 0 ? row : hash.of(encoder.bytes(), encoder.length(keyCount));
                sums.add(key, row, encoder.length());
                if (keyCount > 0) {
                    keys.add(key.getLeastSignificantBits(), part, number);
                }
            }

            @Override
            public void leftOut(String what, String remedy, String content) {
                String reason =
                        what + " was left out by a guess, and the other side does not hold it alike; settle it with "
                                + remedy;
                var skipped =
                        new SkippedPart(part.side(), part.name(), FormatException.Code.AMBIGUOUS.id(), reason, false);
                matching.omissions().unlessAlike(skipped, content);
            }
        };
        if (matching.read(piece, rows)) {
            finish(piece, sums);
        }
    }

    /** A part counts only once all of its pieces have been read. */
    private synchronized void finish(Matching.Piece piece, BucketSums sums) {
        List<BucketSums> pieces = unfinished.computeIfAbsent(piece.index(), _ -> new ArrayList<>());
        pieces.add(sums);
        if (pieces.size() == piece.siblings()) {
            pieces.forEach(totals.get(piece.part().side())::add);
            unfinished.remove(piece.index());
            finished.set(piece.index());
            matching.run().progress().filesDone(1);
        }
    }
}
