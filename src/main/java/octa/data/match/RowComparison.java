package octa.data.match;

import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import octa.data.column.CellReading;
import octa.data.column.Closeness;
import octa.data.column.Doubt;
import octa.data.column.PlanColumn;
import octa.data.column.ReadingChoice;
import octa.data.column.SideFacts;
import octa.data.encode.Encoding;
import octa.data.model.Both;
import octa.data.model.DataRequest;
import octa.data.model.ExampleRow;
import octa.data.model.Role;
import octa.data.model.RowDifferences;
import octa.data.pairing.PairedTables;
import octa.data.pairing.RowPairing;
import octa.data.pairing.Suspect;
import octa.data.pairing.SuspectPiles;
import octa.data.part.Part;
import octa.storage.io.ByteLog;

/** Runs the passes that one pair of tables needs. */
public final class RowComparison {
    /** The readings follow from the values, and a condition's from those of its column, so they settle in three passes. */
    private static final int MAX_SUM_PASSES = 5;

    private static final long MAX_MEMORY = 32 << 20;

    private final Matching matching;
    private Encoding encoding;
    private SumPass sums;

    /** Sums the rows, again if they turn out to need another reading than their first ones suggested. */
    public RowComparison(Matching matching) {
        this.matching = matching;
        encoding = encoding(matching, Both.each(_ -> new SideFacts(matching.plan())));
        encoding = encoding(matching, SumPass.sample(matching, encoding));
        sums = new SumPass(matching, encoding, true);
        sums.pass.run();
        for (int passes = 1; !encoding(matching, facts()).readings().equals(encoding.readings()); passes++) {
            if (passes == MAX_SUM_PASSES) {
                matching.omissions()
                        .fail(Role.OLD, "", "changed", "the rows were not the same when they were read again");
                break;
            }
            encoding = encoding(matching, facts());
            matching.expectAgain();
            sums = new SumPass(matching, encoding, false);
            sums.pass.run();
        }
        matching.run()
                .progress()
                .filesDone(matching.parts().size() - matching.failed().size());
    }

    private static Encoding encoding(Matching matching, Both<SideFacts> facts) {
        return new Encoding(matching.plan(), ReadingChoice.of(matching.plan(), facts), matching.hash());
    }

    public Both<SideFacts> facts() {
        return sums.pass.facts;
    }

    public List<CellReading> readings() {
        return encoding.readings();
    }

    /** Of the parts that could be read, those rows that met the conditions. */
    public Both<Long> rowCounts() {
        return count(sums.pass.kept::get);
    }

    public Both<Long> rowsLeftOut() {
        return count(part -> sums.pass.read.get(part) - sums.pass.kept.get(part));
    }

    private Both<Long> count(IntToLongFunction rows) {
        return Both.each(side -> IntStream.range(0, matching.parts().size())
                .filter(part -> matching.parts().get(part).side() == side
                        && !matching.failed().contains(part))
                .mapToLong(rows)
                .sum());
    }

    /** Finds what certainly differs. {@code everyPart} has those that were not decoded too. The examples go to {@code log}. */
    public RowDifferences differences(DataRequest request, List<Part> everyPart, Both<Long> rowCounts, ByteLog log) {
        BitSet differing = sums.certain.differing();
        Map<Role, ExampleRow.Position> repeatedKeys = new EnumMap<>(Role.class);
        repeatedKeys.putAll(sums.repeatedKeys);
        RowDifferences found = RowDifferences.NONE;
        if (!differing.isEmpty()) {
            long available = Math.min(MAX_MEMORY, Runtime.getRuntime().maxMemory() / 16);
            // Threads that have a table each share the memory.
            long memory = matching.tasks().workers() == null ? available / 8 : available;
            long suspects =
                    (rowCounts().older() + rowCounts().newer()) * differing.cardinality() / sums.certain.buckets();
            try (var piles = new SuspectPiles(
                    suspects * (Suspect.HEADER + sums.rowBytes()),
                    matching.tasks().cores(),
                    memory)) {
                var second = new DifferencePass(matching, encoding, sums, differing, piles);
                second.run();
                var pairing = new RowPairing(
                        tables(memory), new RowPairing.Known(facts(), rowCounts, everyPart, sums.pass.kept::get));
                String key = second.uniqueColumns().stream().findFirst().orElse(null);
                found = pairing.pair(piles, request, log, matching.tasks(), key);
                repeatedKeys.putAll(pairing.repeatedKeys());
            }
        }
        List<PlanColumn> key =
                matching.plan().compared().subList(0, matching.plan().keyCount());
        if (key.stream().noneMatch(this::hidesValues)) {
            repeatedKeys.forEach((side, at) -> matching.run()
                    .warn(
                            "repeated-keys",
                            "the key is repeated in the " + side.id() + " table, as on " + at.unit() + " " + at.number()
                                    + " of " + at.file()
                                    + "; rows that share a key were compared as sets with repeats"));
        }
        return found;
    }

    private PairedTables tables(long memory) {
        return new PairedTables(
                encoding,
                matching.parts(),
                (int) matching.parts().stream()
                        .filter(part -> part.side() == Role.OLD)
                        .count(),
                matching.plan().nodes().stream()
                        .map(node -> Optional.ofNullable(Closeness.of(node, facts())))
                        .toList(),
                Both.each(matching.omissions()::hasFailed),
                memory,
                matching.omissions(),
                matching.run());
    }

    private boolean hidesValues(PlanColumn column) {
        return encoding.doubts(column).stream().anyMatch(Doubt::hidesValues);
    }

    /** Why the conditions may have kept other rows on one side than on the other; empty if they cannot have. */
    public Optional<String> doubtOfFilter() {
        return matching.plan().filters().values().stream()
                .filter(this::hidesValues)
                .findFirst()
                .map(column -> DoubtPass.reason(encoding, column, ", so --where (where) cannot choose rows by it"));
    }

    /** For tables in which nothing certainly differs: why they may not be the same; empty if they are. */
    public Optional<String> doubt() {
        int bucket = sums.exact.differing().nextSetBit(0);
        return bucket < 0
                ? Optional.empty()
                : Optional.of(new DoubtPass(matching, encoding, sums.exact, bucket).reason());
    }

    /** For tables that certainly differ: the columns in which they may differ further. */
    public List<String> furtherDoubts() {
        return matching.plan().compared().stream()
                .filter(column -> !encoding.doubts(column).isEmpty())
                .filter(column -> facts().older().of(column.node()).residueSum
                        != facts().newer().of(column.node()).residueSum)
                .map(column -> DoubtPass.reason(encoding, column, ", so more rows may differ there than are counted"))
                .toList();
    }
}
