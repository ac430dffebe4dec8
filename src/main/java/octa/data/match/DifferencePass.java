package octa.data.match;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import octa.data.cell.CellColumn;
import octa.data.cell.CellKind;
import octa.data.cell.TokenBuffer;
import octa.data.column.ColumnNode;
import octa.data.column.PlanColumn;
import octa.data.column.SideFacts;
import octa.data.encode.Encoding;
import octa.data.encode.RowEncoder;
import octa.data.model.Both;
import octa.data.pairing.Suspect;
import octa.data.pairing.SuspectPiles;
import octa.format.Batch;

/** The second pass: it deals the rows of the buckets that differ onto piles. Without a key, it also looks for one. */
final class DifferencePass {
    private static final int MAX_CANDIDATES = 8;
    private static final int CANDIDATE_SLOTS = 1 << 18;
    private static final Pattern LIKE_AN_ID = Pattern.compile("(?i)(.*[_ ])?(id|key|uuid|no|number)");

    private final Matching matching;
    private final Encoding encoding;
    private final List<PlanColumn> columns;
    private final BucketSums sums;
    private final BitSet differing;
    private final SuspectPiles piles;

    /** By column, the likeliest first. */
    private final Map<Integer, Both<Repeats>> candidates = new LinkedHashMap<>();

    DifferencePass(Matching matching, Encoding encoding, SumPass first, BitSet differing, SuspectPiles piles) {
        this.matching = matching;
        this.encoding = encoding;
        this.columns = matching.plan().compared();
        this.sums = first.certain;
        this.differing = differing;
        this.piles = piles;
        IntStream.range(0, matching.plan().keyCount() == 0 && columns.size() > 1 ? columns.size() : 0)
                .filter(column -> mayBeKey(columns.get(column).node(), first.pass.facts))
                .boxed()
                .sorted(Comparator.comparing(column ->
                        !LIKE_AN_ID.matcher(columns.get(column).name()).matches()))
                .limit(MAX_CANDIDATES)
                .forEachOrdered(column -> candidates.put(column, Both.each(_ -> new Repeats(CANDIDATE_SLOTS))));
    }

    /** A key is never null, and amounts are unique only by chance. */
    private boolean mayBeKey(ColumnNode node, Both<SideFacts> facts) {
        int kinds = facts.older().of(node).cellKinds | facts.newer().of(node).cellKinds;
        int fitting = 1 << CellKind.INTEGER | 1 << CellKind.STRING | 1 << CellKind.TIMESTAMP | 1 << CellKind.BIG;
        return (kinds & ~fitting) == 0 && !encoding.of(node).hidesValues();
    }

    void run() {
        matching.expectAgain();
        new Pass(matching, encoding, false, Dealer::new).run();
    }

    /** The columns in which no value was found twice on either side. */
    List<String> uniqueColumns() {
        return candidates.entrySet().stream()
                .filter(candidate -> !candidate.getValue().older().found()
                        && !candidate.getValue().newer().found())
                .map(candidate -> columns.get(candidate.getKey()).name())
                .toList();
    }

    private final class Dealer implements Pass.Worker {
        private final int thread;
        private final RowHasher hasher = new RowHasher(encoding);
        private final CellColumn[] cells = new CellColumn[columns.size()];
        private final TokenBuffer out = new TokenBuffer();
        private final long[] hashes = new long[Batch.MAX_ROWS];

        Dealer(int thread) {
            this.thread = thread;
            Arrays.setAll(cells, _ -> new CellColumn(matching.hash()));
        }

        @Override
        public void batch(RowEncoder encoder, int part, Batch all) {
            // The key alone decides the bucket, so most rows need not be encoded whole.
            hasher.hashKeys(encoder, all, (column, own) -> lookForRepeats(column, own, all.size(), part));
            int[] rows = all.rowsWhere(row -> differing.get(sums.bucket(hasher.keys.high[row])));
            if (rows.length == 0) {
                return;
            }
            Batch batch = all.select(rows);
            for (int column = 0; column < cells.length; column++) {
                encoder.encode(batch, columns.get(column), cells[column]);
            }
            int[] withText = IntStream.range(0, cells.length)
                    .filter(column -> !encoder.showsItself(batch, columns.get(column)))
                    .toArray();
            out.setLength(0);
            for (int row = 0; row < rows.length; row++) {
                int start = out.length();
                out.setLength(start + Suspect.HEADER);
                for (CellColumn column : cells) {
                    column.write(row, out);
                }
                int cellsEnd = out.length();
                for (int column : withText) {
                    byte[] text = encoder.shown(batch, columns.get(column), row, cells[column]);
                    if (text != null) {
                        out.token(CellKind.INTEGER, column);
                        out.bytes(CellKind.STRING, text, 0, text.length);
                    }
                }
                Suspect.finish(
                        out,
                        start,
                        cellsEnd,
                        hasher.keys.high[rows[row]],
                        hasher.keys.low[rows[row]],
                        part,
                        batch.numbers()[row]);
            }
            piles.deal(out, thread);
        }

        private void lookForRepeats(int column, CellColumn own, int size, int part) {
            Both<Repeats> candidate = candidates.get(column);
            if (candidate != null
                    && !candidate.older().found()
                    && !candidate.newer().found()) {
                for (int row = 0; row < size; row++) {
                    hashes[row] = own.hashOf(row);
                }
                candidate.get(matching.parts().get(part).side()).add(hashes, size);
            }
        }
    }
}
