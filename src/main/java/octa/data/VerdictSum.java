package octa.data;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import octa.data.model.Both;
import octa.data.model.ColumnFindings;
import octa.data.model.ExampleRows;
import octa.data.model.Role;
import octa.data.model.RowDifferences;
import octa.data.model.SideRead;
import octa.data.model.SkippedPart;
import octa.data.model.TableVerdict;
import octa.data.rule.Rules;
import octa.run.Warning;

/** The one verdict that covers all the pairs of a request. */
final class VerdictSum {
    private VerdictSum() {}

    static TableVerdict of(List<TableVerdict> all, Rules defaults, List<Warning> warnings) {
        List<SkippedPart> skipped = new ArrayList<>(list(all, TableVerdict::skipped));
        Both<Long> rowCounts = sum(all, TableVerdict::rowCounts);
        Both<SideRead> read = Both.each(
                side -> all.stream().map(table -> table.read().get(side)).reduce(SideRead.NOTHING, SideRead::plus));
        if (skipped.stream().allMatch(SkippedPart::harmless)) {
            for (Role side : Role.values()) {
                if (all.stream().noneMatch(table -> table.hasTable(side))) {
                    skipped.add(new SkippedPart(side, "", "no-files", "there is no data file", false));
                }
            }
            List<TableVerdict> filtered = all.stream()
                    .filter(table -> table.read().list().stream().anyMatch(SideRead::anyLeftOut))
                    .toList();
            if (!filtered.isEmpty() && rowCounts.older() + rowCounts.newer() == 0) {
                skipped.add(noRows(""));
            }
        }
        List<RowDifferences> differences = all.stream().map(TableVerdict::rows).toList();
        var rows = new RowDifferences(
                sum(all, table -> table.rows().onlyIn()),
                sum(all, table -> table.rows().unknown()),
                differences.stream().mapToLong(RowDifferences::changed).sum(),
                list(all, table -> table.rows().columns()),
                List.of(),
                RowDifferences.NONE.onlyInCause(),
                null,
                ExampleRows.of(differences));
        var columns = new ColumnFindings(
                all.stream().mapToInt(table -> table.columns().shared()).sum(),
                Both.each(side -> list(all, table -> table.columnsOnlyIn().get(side))),
                List.of(),
                List.of());
        return new TableVerdict(
                "",
                defaults,
                Both.each(side -> all.stream().anyMatch(table -> table.hasTable(side))),
                rowCounts,
                read,
                columns,
                rows,
                all.stream().allMatch(TableVerdict::sameBytes),
                skipped,
                warnings);
    }

    static SkippedPart noRows(String path) {
        return new SkippedPart(
                null, path, "no-rows", "no row of either side meets --where (where), so nothing was compared", false);
    }

    private static Both<Long> sum(List<TableVerdict> all, Function<TableVerdict, Both<Long>> counts) {
        return Both.each(side ->
                all.stream().mapToLong(table -> counts.apply(table).get(side)).sum());
    }

    private static <T> List<T> list(List<TableVerdict> all, Function<TableVerdict, List<T>> items) {
        return all.stream().map(items).flatMap(List::stream).distinct().toList();
    }
}
