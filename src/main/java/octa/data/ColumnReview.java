package octa.data;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import octa.data.cell.ValueText;
import octa.data.column.CellReading;
import octa.data.column.ColumnNode;
import octa.data.column.ColumnPlan;
import octa.data.column.ColumnSource;
import octa.data.column.PlanColumn;
import octa.data.column.RowSketch;
import octa.data.column.SideFacts;
import octa.data.column.ValueKind;
import octa.data.match.RowComparison;
import octa.data.model.Both;
import octa.data.model.ColumnFindings;
import octa.data.model.Role;
import octa.data.model.TypeChange;
import octa.data.part.PartColumn;
import octa.run.Run;
import octa.schema.DataType.Simple;
import octa.schema.TypeRange;
import octa.schema.Types;

/** Says how the columns of two tables differ, once their rows have been read. */
final class ColumnReview {
    private static final int MAX_SKETCHED = 100;

    private ColumnReview() {}

    static ColumnFindings of(ColumnPlan plan, RowComparison rows, Run run) {
        List<TypeChange> types = new ArrayList<>();
        for (PlanColumn column : plan.compared()) {
            Both<List<ColumnSource>> sides = Both.each(side -> column.node().sources().stream()
                    .filter(source -> source.side() == side
                            && source.writing() != PartColumn.Writing.FOLDER
                            && source.type() != Simple.NULL)
                    .toList());
            if (!sides.older().isEmpty() && !sides.newer().isEmpty()) {
                change(column.name(), sides).ifPresent(types::add);
                warnOfText(
                        column.node(),
                        sides.map(List::getFirst),
                        rows.readings().get(column.node().id()),
                        run);
            }
        }
        return new ColumnFindings(plan.compared().size(), plan.onlyIn(), types, renames(plan, rows.facts()));
    }

    private static Optional<TypeChange> change(String column, Both<List<ColumnSource>> sides) {
        boolean same = Stream.of(Role.values())
                .allMatch(side -> sides.get(side).stream()
                        .allMatch(one -> sides.get(side.other()).stream()
                                .anyMatch(other -> Types.sameValues(one.type(), other.type()))));
        // Text holds any value, whatever type its values suggest.
        boolean narrower = sides.older().stream()
                .filter(ColumnSource::isStored)
                .anyMatch(older -> sides.newer().stream()
                        .anyMatch(newer -> newer.isStored() && TypeRange.isNarrower(older.type(), newer.type())));
        Both<String> names = sides.map(side ->
                side.stream().map(source -> source.type().toString()).distinct().collect(Collectors.joining(" or ")));
        return same ? Optional.empty() : Optional.of(new TypeChange(column, names.older(), names.newer(), narrower));
    }

    /** Where the types alone explain a difference. */
    private static void warnOfText(ColumnNode node, Both<ColumnSource> sides, CellReading reading, Run run) {
        Both<Boolean> text = sides.map(source -> source.type() == Simple.UTF8
                || Types.sameValues(source.type(), Simple.UTF8)
                || ValueText.isBinary(source.type()));
        if (text.older().equals(text.newer()) || node.rules().type() != null || reading.kind() == ValueKind.JSON) {
            return;
        }
        String types = node.path() + " is " + sides.older().type() + " in the old table and "
                + sides.newer().type() + " in the new one";
        if (sides.older().isStored() && sides.newer().isStored()) {
            run.warn("types-differ", types + "; a stored string is not parsed unless --type (types) says so");
        } else if (!sides.older().isStored() && !sides.newer().isStored() && reading.kind() == ValueKind.TEXT) {
            run.warn("compared-as-text", types + ", so it was compared as text");
        }
    }

    /** Columns that only one side has, and whose names differ only in case and punctuation, or whose values are mostly the same. */
    private static List<String> renames(ColumnPlan plan, Both<SideFacts> facts) {
        Both<List<ColumnNode>> lone = Both.each(side -> plan.watched().stream()
                .filter(watched -> watched.lone().side() == side)
                .map(watched -> watched.column().node())
                .collect(Collectors.toCollection(ArrayList::new)));
        List<String> renames = new ArrayList<>();
        List<BiFunction<Role, ColumnNode, String>> traits = List.of(
                (_, node) -> node.path().replaceAll("[^\\p{L}\\p{N}]", "").toLowerCase(Locale.ROOT),
                (side, node) -> facts.get(side).of(node).valueSum == 0
                        ? ""
                        : Long.toString(facts.get(side).of(node).valueSum));
        for (var trait : traits) {
            Both<Map<String, List<ColumnNode>>> alike = Both.each(side -> lone.get(side).stream()
                    .collect(Collectors.groupingBy(
                            node -> trait.apply(side, node), LinkedHashMap::new, Collectors.toList())));
            alike.older().forEach((value, older) -> {
                List<ColumnNode> newer = alike.newer().getOrDefault(value, List.of());
                if (!value.isEmpty() && older.size() == 1 && newer.size() == 1) {
                    renames.add(older.getFirst().path() + "=" + newer.getFirst().path());
                    lone.older().removeAll(older);
                    lone.newer().removeAll(newer);
                }
            });
        }
        // Rows that were lost or changed must not hide a rename. This tries every pair, so only among a few columns.
        for (ColumnNode older : lone.older().size() > MAX_SKETCHED ? List.<ColumnNode>of() : lone.older()) {
            RowSketch own = facts.older().of(older).keyedValues;
            List<ColumnNode> alike = lone.newer().stream()
                    .filter(newer -> own.isMostlyLike(facts.newer().of(newer).keyedValues))
                    .toList();
            if (alike.size() == 1) {
                renames.add(older.path() + "=" + alike.getFirst().path());
                lone.newer().removeAll(alike);
            }
        }
        return renames;
    }
}
