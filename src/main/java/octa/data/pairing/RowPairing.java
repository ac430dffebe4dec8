package octa.data.pairing;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import octa.data.cause.ColumnTally;
import octa.data.cause.LoneRowsStory;
import octa.data.cause.Subject;
import octa.data.cell.TokenBuffer;
import octa.data.cell.ValueText;
import octa.data.column.ColumnFacts;
import octa.data.column.ColumnNode;
import octa.data.column.PlanColumn;
import octa.data.column.SideFacts;
import octa.data.column.Zoning;
import octa.data.model.Both;
import octa.data.model.DataRequest;
import octa.data.model.ExampleRow;
import octa.data.model.Role;
import octa.data.model.RowDifferences;
import octa.data.part.Part;
import octa.data.part.Tasks;
import octa.data.rule.Rules;
import octa.schema.DataType.Simple;
import octa.storage.io.ByteLog;
import org.jspecify.annotations.Nullable;

/** Pairs the rows on the piles, several piles at once, and says how they differ. */
public final class RowPairing {
    /**
     * What is known of all the rows.
     *
     * @param everyPart also those that both sides hold alike, and that were not decoded
     * @param rowsOfPart by the place of a decoded part
     */
    public record Known(
            Both<SideFacts> facts, Both<Long> rowCounts, List<Part> everyPart, IntToLongFunction rowsOfPart) {}

    private final PairedTables tables;
    private final Known known;
    private final RowReading reading;
    private final List<PlanColumn> columns;
    private final Map<Role, ExampleRow.Position> repeatedKeys = new EnumMap<>(Role.class);

    public RowPairing(PairedTables tables, Known known) {
        this.tables = tables;
        this.known = known;
        this.reading = new RowReading(tables);
        this.columns = tables.plan().compared();
    }

    /** The examples go to {@code log}. */
    public RowDifferences pair(
            SuspectPiles piles, DataRequest request, ByteLog log, Tasks tasks, @Nullable String suggestedKey) {
        try (var examples = new ExampleChoice(tables, request, log, reading)) {
            var next = new AtomicInteger();
            List<Integer> threads = IntStream.range(0, Math.min(tasks.cores(), piles.count()))
                    .boxed()
                    .toList();
            List<DifferenceTally> tallies = tasks.map(threads, _ -> {
                var tally = new DifferenceTally(tables, examples, reading);
                var space = new TokenBuffer();
                try (var group = new KeyGroup(tables, tally)) {
                    for (int pile = next.getAndIncrement(); pile < piles.count(); pile = next.getAndIncrement()) {
                        tables.run().checkCancelled();
                        piles.sorted(pile, space, group::add);
                        group.finish();
                    }
                }
                return tally;
            });
            DifferenceTally all = tallies.getFirst();
            tallies.stream().skip(1).forEach(all::add);
            if (!all.sawDifference && !tables.unread().list().contains(true)) {
                // Only a file that changed between the passes can do this.
                tables.omissions()
                        .fail(Role.OLD, "", "changed", "the rows were not the same when they were read again");
            }
            all.repeatedKey.forEach((side, row) -> repeatedKeys.put(side, reading.position(row)));
            return result(all, examples, suggestedKey);
        }
    }

    /** For each side on which a key was found to repeat, a row that repeats it. */
    public Map<Role, ExampleRow.Position> repeatedKeys() {
        return repeatedKeys;
    }

    private RowDifferences result(DifferenceTally tally, ExampleChoice examples, @Nullable String suggestedKey) {
        Both<Boolean> sure = Both.each(side -> !tables.unread().get(side.other()));
        Both<Long> counts = known.rowCounts();
        Both<Long> onlyIn = Both.each(side -> sure.get(side) ? tally.lone.get(side).count : 0L);
        Both<Long> unknown = Both.each(side -> sure.get(side)
                ? 0L
                : Math.max(0, counts.get(side) - counts.get(side.other()) + tally.lone.get(side.other()).count));
        List<Integer> differing = IntStream.range(0, columns.size())
                .filter(column -> tables.isKeyed()
                        ? tally.columns[column] != null
                        : sure.older() && sure.newer() && tally.lone.older().differsFrom(tally.lone.newer(), column))
                .boxed()
                .toList();
        Function<Integer, ColumnTally> tallyOf = column -> Objects.requireNonNull(tally.columns[column]);
        List<Integer> worstFirst = !tables.isKeyed()
                ? List.of()
                : differing.stream()
                        .sorted(Comparator.comparingLong(
                                column -> -tallyOf.apply(column).changed()))
                        .toList();
        List<String> names = columns.stream().map(PlanColumn::name).toList();
        return new RowDifferences(
                onlyIn,
                unknown,
                tally.changed,
                differing.stream().map(names::get).toList(),
                worstFirst.stream()
                        .map(column -> tallyOf.apply(column)
                                .result(subject(column, tallyOf.apply(column).changed(), names)))
                        .toList(),
                Both.each(side -> onlyIn.get(side) == 0
                        ? Optional.empty()
                        : story(side, tally.lone.get(side)).tell()),
                suggestedKey,
                examples.result(worstFirst));
    }

    private Subject subject(int column, long changed, List<String> names) {
        ColumnNode node = columns.get(column).node();
        ZoneId zone = tables.plan().rules().timeZone();
        boolean asUtc = zone != null && zone.normalized().equals(ZoneOffset.UTC);
        Both<Boolean> local = known.facts().map(side -> side.of(node).zonings.equals(Set.of(Zoning.LOCAL)));
        return new Subject(
                node.path(),
                changed,
                names,
                Both.each(side -> node.sources().stream()
                        .anyMatch(source ->
                                source.side() == side && source.writing().isCells())),
                !asUtc || local.older().equals(local.newer()) ? null : local.older() ? Role.OLD : Role.NEW);
    }

    private LoneRowsStory story(Role side, LoneRows lone) {
        Map<String, Set<String>> partitions = new HashMap<>();
        Rules rules = tables.plan().rules();
        for (Part part : known.everyPart()) {
            part.partition()
                    .forEach((name, value) -> partitions
                            .computeIfAbsent(rules.fold(name), _ -> new HashSet<>())
                            .add(String.valueOf(ValueText.of(value, Simple.NULL))));
        }
        boolean allDecoded = known.everyPart().size() == tables.parts().size();
        List<LoneRowsStory.Clue> clues = new ArrayList<>();
        for (int place = 0; place < columns.size(); place++) {
            PlanColumn column = columns.get(place);
            if (!tables.encoding().of(column.node()).hidesValues()) {
                ColumnFacts other = known.facts().get(side.other()).of(column.node());
                Set<String> values = partitions.getOrDefault(column.key().name(), Set.of());
                // A side without folders may hold a value that no folder of the other has.
                int count = values.size()
                        + (values.isEmpty()
                                        || values.containsAll(lone.spread(place).few())
                                ? 0
                                : 1);
                clues.add(new LoneRowsStory.Clue(
                        column.name(),
                        place < tables.plan().keyCount(),
                        lone.spread(place),
                        count,
                        allDecoded ? other : null));
            }
        }
        boolean oneOfSeveral = lone.part >= 0
                && known.rowsOfPart().applyAsLong(lone.part) == lone.count
                && known.rowCounts().get(side) > lone.count;
        return new LoneRowsStory(
                lone.count,
                lone.copies,
                clues,
                oneOfSeveral ? tables.parts().get(lone.part).name() : null);
    }
}
