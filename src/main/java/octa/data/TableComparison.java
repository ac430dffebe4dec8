package octa.data;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import octa.data.cell.SeededHash;
import octa.data.column.ColumnPlan;
import octa.data.encode.PartitionFilter;
import octa.data.match.Matching;
import octa.data.match.RowComparison;
import octa.data.model.Both;
import octa.data.model.ColumnFindings;
import octa.data.model.DataRequest;
import octa.data.model.Role;
import octa.data.model.RowDifferences;
import octa.data.model.SideRead;
import octa.data.model.SkippedPart;
import octa.data.model.TableVerdict;
import octa.data.part.FilePart;
import octa.data.part.IdenticalParts;
import octa.data.part.LivePart;
import octa.data.part.Omissions;
import octa.data.part.Part;
import octa.data.part.PartColumn;
import octa.data.part.SharedFiles;
import octa.data.part.TableSide;
import octa.data.part.Tasks;
import octa.data.rule.RuleBook;
import octa.data.rule.Rules;
import octa.error.OctaException;
import octa.format.FormatException;
import octa.run.Run;
import octa.storage.io.ByteLog;

/** Compares one pair of tables: {@link #open} reads their columns, and {@link #compare} their rows. */
final class TableComparison {
    /** What all the pairs of one request share. {@code keptRows} takes the examples. */
    record Shared(DataRequest request, RuleBook rules, Both<String> locations, SeededHash hash, ByteLog keptRows) {}

    private static final int NAMES_SHOWN = 5;

    private final Shared shared;
    private final TablePair pair;
    private final Rules rules;
    private final Tasks tasks;
    private final Run run;
    private final Omissions omissions;
    private final Both<TableSide.Opened> sides;
    private final Both<Set<List<PartColumn>>> layouts;
    private final boolean comparable;
    private final ColumnPlan plan;

    private TableComparison(Shared shared, TablePair pair, boolean bySample, Tasks tasks, Run run) {
        this.shared = shared;
        this.pair = pair;
        this.rules = shared.rules.of(pair.path());
        this.tasks = tasks;
        this.run = run;
        this.omissions = new Omissions(shared.hash, run);
        List<TableSide.Opened> opened = tasks.sideBySide(
                List.of(Role.values()),
                side -> pair.sides()
                        .get(side)
                        .map(table -> table.open(new TableSide.Opening(
                                side, new PartitionFilter(rules, side), bySample, omissions, tasks, run)))
                        .orElse(TableSide.Opened.NOTHING));
        this.sides = new Both<>(opened.getFirst(), opened.getLast());
        this.layouts = sides.map(TableComparison::layouts);
        this.comparable = !layouts.older().isEmpty() && !layouts.newer().isEmpty();
        // If a side has no columns, nothing is compared and the rows are only counted.
        this.plan = new ColumnPlan(comparable ? layouts : Both.each(_ -> Set.of()), rules);
    }

    static TableComparison open(Shared shared, TablePair pair, Tasks tasks, Run run) {
        var table = new TableComparison(shared, pair, true, tasks, run);
        table.checkRules();
        return table;
    }

    private static Set<List<PartColumn>> layouts(TableSide.Opened side) {
        Set<List<PartColumn>> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Set<List<PartColumn>> layouts = new LinkedHashSet<>();
        side.parts().stream().map(Part::columns).filter(seen::add).forEach(layouts::add);
        Optional.ofNullable(side.declared()).ifPresent(layouts::add);
        if (layouts.isEmpty() && side.filesLeftOut() > 0) {
            // The conditions left it no rows, and so no columns that could disagree.
            layouts.add(List.of());
        }
        return layouts;
    }

    String path() {
        return pair.path();
    }

    /** Whether a name in the rules is that of a column here. So it may be, if the columns could not all be read. */
    boolean mayHave(String column) {
        if (layouts.list().stream().allMatch(side -> side.contains(List.<PartColumn>of()))
                || omissions.hasFailed(Role.OLD)
                || omissions.hasFailed(Role.NEW)) {
            return true;
        }
        return comparable
                ? plan.knows(column)
                : layouts.list().stream()
                        .flatMap(Set::stream)
                        .flatMap(List::stream)
                        .anyMatch(own -> rules.fold(own.name()).equals(rules.fold(column)));
    }

    /** For a message. */
    String columnsOf(Role side) {
        return some(layouts.get(side).stream()
                .flatMap(List::stream)
                .map(PartColumn::name)
                .distinct()
                .toList());
    }

    private void checkRules() {
        if (!comparable || layouts.list().stream().allMatch(side -> side.equals(Set.of(List.<PartColumn>of())))) {
            return;
        }
        for (ColumnPlan.Missing missing : plan.missing()) {
            boolean byCase = layouts.get(missing.side()).stream()
                    .flatMap(List::stream)
                    .anyMatch(column -> column.name().equalsIgnoreCase(missing.column()));
            unusable(
                    missing.side(),
                    missing.isKey() ? "no-key" : "no-column",
                    "it has no column '" + missing.column() + "' for "
                            + (missing.isKey() ? "the key" : "--where (where)")
                            + "; its columns are " + columnsOf(missing.side())
                            + (byCase ? "; --ignore-case (ignore_case) pairs names in any case" : ""));
        }
        if (!rules.tolerances().isEmpty() && rules.key().isEmpty()) {
            unusable(Role.OLD, "no-key", "a tolerance needs a key, and the rules give this table none");
        }
        boolean misnamed =
                shared.request.per() == null && !rules.columns().stream().allMatch(plan::knows);
        if (plan.ignoresAll() && !misnamed) {
            unusable(Role.OLD, "no-columns", "every column is ignored, so nothing is left to compare");
        }
    }

    /** A request that does not suit its one table is an error. Among many tables, the others still get a verdict. */
    private void unusable(Role side, String code, String reason) {
        if (shared.request.per() == null) {
            throw new OctaException(shared.locations.get(side) + ": " + reason);
        }
        omissions.fail(side, pair.path(), code, reason);
    }

    TableVerdict compare() {
        try {
            return compareRows();
        } catch (FilePart.Misled _) {
            var again = new TableComparison(shared, pair, false, tasks, run);
            again.checkRules();
            return again.compareRows();
        }
    }

    private TableVerdict compareRows() {
        List<Part> parts = LiveQueries.fit(
                plan,
                sides.list().stream().flatMap(side -> side.parts().stream()).toList());
        SharedFiles.check(parts, omissions, run);
        // Conditions must count the rows of a part, and a rename can make the same bytes differ.
        IdenticalParts identical = plan.filters().isEmpty() && rules.renames().isEmpty()
                ? IdenticalParts.find(parts, shared.hash, tasks, run)
                : new IdenticalParts(parts, 0);
        var passes = new RowComparison(new Matching(
                plan, identical.rest(), ConcurrentHashMap.newKeySet(), shared.hash, omissions, tasks, run));
        Both<Long> rowCounts = passes.rowCounts().map(rows -> rows + identical.rows());
        Both<Boolean> present = Both.each(side -> !layouts.get(side).isEmpty() || omissions.hasFailed(side));
        RowDifferences rows = RowDifferences.NONE;
        if (comparable && !plan.compared().isEmpty()) {
            rows = passes.differences(shared.request, parts, rowCounts, shared.keptRows);
        } else if (!present.older() || !present.newer()) {
            rows = RowDifferences.onlyIn(rowCounts);
        }
        ColumnFindings columns = ColumnReview.of(plan, passes, run);
        weighDoubts(passes, rows, columns);
        if (rows.changed() == 0 && columns.onlyIn().list().stream().allMatch(List::isEmpty)) {
            omissions.weighEmptyRows(rows.onlyIn());
        }
        Both<List<Part>> files = sides.map(side -> side.parts().stream()
                .filter(part -> !(part instanceof LivePart))
                .toList());
        Both<SideRead> read = Both.each(side -> new SideRead(
                sides.get(side).version(),
                sides.get(side).snapshot(),
                files.get(side).size(),
                files.get(side).stream().mapToLong(Part::size).sum(),
                passes.rowsLeftOut().get(side),
                sides.get(side).filesLeftOut(),
                sides.get(side).filesShared(),
                parts.stream().anyMatch(part -> part.side() == side && LiveQueries.isFiltered(part, omissions))));
        noteLeftOut(present, rowCounts, read);
        boolean sameBytes = !parts.isEmpty() && identical.rest().isEmpty();
        return new TableVerdict(
                pair.path(),
                rules,
                present,
                rowCounts,
                read,
                columns,
                rows,
                sameBytes,
                omissions.list(),
                run.warnings());
    }

    /** A doubt decides the verdict only where nothing certain does. */
    private void weighDoubts(RowComparison passes, RowDifferences rows, ColumnFindings columns) {
        boolean differs = rows.count() > 0 || columns.onlyIn().list().stream().anyMatch(names -> !names.isEmpty());
        Optional<String> doubt = passes.doubtOfFilter();
        if (doubt.isEmpty() && !differs && !omissions.hasFailed(Role.OLD) && !omissions.hasFailed(Role.NEW)) {
            doubt = passes.doubt();
        } else if (doubt.isEmpty() && differs) {
            passes.furtherDoubts().forEach(reason -> run.warn("ambiguous-column", reason));
        }
        doubt.ifPresent(reason ->
                omissions.add(new SkippedPart(null, pair.path(), FormatException.Code.AMBIGUOUS.id(), reason, false)));
    }

    private void noteLeftOut(Both<Boolean> present, Both<Long> rowCounts, Both<SideRead> read) {
        boolean alone = shared.request.per() == null;
        for (Role side : Role.values()) {
            if (alone && !present.get(side)) {
                omissions.noFiles(side, shared.request.filter());
            }
            plan.rowNumbers()
                    .get(side)
                    .forEach(column -> omissions.add(new SkippedPart(
                            side,
                            column,
                            "row-numbers",
                            "this column only numbers the rows, as pandas saves them; --column (columns) compares it",
                            true)));
        }
        boolean ownFilter =
                alone || !rules.where().equals(shared.rules.defaults().where());
        boolean dropped = read.list().stream().anyMatch(SideRead::anyLeftOut);
        if (ownFilter && dropped && rowCounts.older() + rowCounts.newer() == 0) {
            omissions.add(VerdictSum.noRows(pair.path()));
        }
    }

    private static String some(List<String> names) {
        return String.join(", ", names.subList(0, Math.min(names.size(), NAMES_SHOWN)))
                + (names.size() > NAMES_SHOWN ? " and " + (names.size() - NAMES_SHOWN) + " more" : "");
    }
}
