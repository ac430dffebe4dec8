package octa.data.match;

import com.dynatrace.hash4j.hashing.HashValue128;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import octa.data.cell.RowEncoder;
import octa.data.model.Both;
import octa.data.model.Role;
import octa.data.model.RowDifferences;
import octa.data.part.Part;
import octa.data.part.SeededHash;
import octa.format.Value;
import octa.run.Progress;
import octa.storage.io.Spool;

/** The second pass: it sorts the rows of the buckets that differ, on disk if they are many, and matches them. */
final class DifferencePass {
    /** How many rows the buckets that differ are expected to hold, and the mean length of an encoded row. */
    record Estimate(long rows, long rowBytes) {}

    private static final long MAX_MEMORY = 32 << 20;
    private static final int SUSPECT_BYTES = 100;

    /** As objects, a row's values take about this many times its encoded length. */
    private static final int VALUES_FACTOR = 4;

    private final Matching matching;
    private final List<Part> parts;
    private final BitSet differing;
    private final int buckets;

    /** For each column, the sum of the hashes of the old side's cells less that of the new side's. */
    private final long[] columnSums;

    DifferencePass(Matching matching, List<Part> parts, BitSet differing, int buckets) {
        this.matching = matching;
        this.parts = parts;
        this.differing = differing;
        this.buckets = buckets;
        this.columnSums = new long[matching.plan().size()];
    }

    RowDifferences run(Estimate estimate, Both<KeyRepeats> repeats) {
        long available = Math.min(MAX_MEMORY, Runtime.getRuntime().maxMemory() / 16);
        // Threads that have a table each share the memory.
        long memory = matching.tasks().workers() == null ? available / 8 : available;
        long lean = SUSPECT_BYTES + (matching.isKeyed() ? estimate.rowBytes : 0);
        long full = lean + VALUES_FACTOR * estimate.rowBytes;
        boolean keepCells = estimate.rows < memory / full / 2;
        int inMemory = Math.clamp(memory / (keepCells ? full : lean), 16, 1 << 20);
        var tally = new DifferenceTally(matching, parts);
        try (var suspects = new Spool<>(Suspect.BY_HASH, new Suspect.OnDisk(matching.isKeyed()), inMemory)) {
            expectAgain();
            matching.tasks().forEach(matching.pieces(parts), piece -> collect(piece, keepCells, suspects));
            var group = new KeyGroup(matching, parts, tally, repeats);
            for (Suspect row : suspects) {
                group.add(row);
            }
            group.finish();
            if (!group.sawDifference()) {
                // Only a file that changed between the passes can do this.
                matching.omissions()
                        .fail(Role.OLD, "", "changed", "the rows were not the same when they were read again");
            }
        }
        if (!matching.isKeyed()) {
            IntStream.range(0, columnSums.length)
                    .filter(column -> columnSums[column] != 0)
                    .forEach(tally::addColumn);
        }
        return tally.result();
    }

    private void expectAgain() {
        Progress progress = matching.run().progress();
        synchronized (progress) {
            Progress.Sample now = progress.sample();
            progress.expect(
                    now.filesTotal(),
                    now.bytesTotal() + parts.stream().mapToLong(Part::size).sum());
        }
    }

    private void collect(Matching.Piece piece, boolean keepCells, Spool<Suspect> suspects) {
        RowEncoder encoder = matching.plan().encoder(piece.part().columns());
        SeededHash hash = matching.hash();
        int keyCount = matching.plan().keyCount();
        long[] sums = new long[columnSums.length];
        matching.read(piece, (number, cells) -> {
            // The key alone decides the bucket, so most rows need not be encoded whole.
            encoder.encode(cells, keyCount == 0 ? sums.length : keyCount);
            HashValue128 key = hash.of(encoder.bytes(), encoder.length());
            if (!differing.get(BucketSums.bucket(key, buckets))) {
                return;
            }
            List<Value> kept = keepCells ? encoder.select(cells) : null;
            if (keyCount > 0) {
                encoder.encode(cells);
                byte[] row = Arrays.copyOf(encoder.bytes(), encoder.length());
                suspects.add(new Suspect(key, hash.of(row, row.length), piece.index(), number, row, kept));
                return;
            }
            for (int column = 0; column < sums.length; column++) {
                sums[column] += hash.shortOf(encoder.bytes(), encoder.length(column), encoder.length(column + 1));
            }
            suspects.add(new Suspect(key, key, piece.index(), number, Suspect.NOT_ENCODED, kept));
        });
        synchronized (columnSums) {
            for (int column = 0; column < sums.length; column++) {
                columnSums[column] += piece.part().side() == Role.OLD ? sums[column] : -sums[column];
            }
        }
    }
}
