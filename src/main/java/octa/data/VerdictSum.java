package octa.data;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import octa.data.model.Both;
import octa.data.model.DataRequest;
import octa.data.model.Role;
import octa.data.model.RowDifferences;
import octa.data.model.SkippedPart;
import octa.data.model.TableVerdict;
import octa.run.Warning;

/** The one verdict that covers all the pairs of a request. */
final class VerdictSum {
    private VerdictSum() {}

    static TableVerdict of(List<TableVerdict> all, DataRequest request, List<Warning> warnings) {
        List<SkippedPart> skipped = new ArrayList<>();
        all.forEach(table -> skipped.addAll(table.skipped()));
        if (request.per() != null && skipped.stream().allMatch(SkippedPart::harmless)) {
            for (Role side : Role.values()) {
                if (all.stream().noneMatch(table -> table.hasTable(side))) {
                    skipped.add(new SkippedPart(side, "", "no-files", "there is no data file", false));
                }
            }
        }
        var rows = new RowDifferences(
                Both.each(side -> all.stream()
                        .mapToLong(table -> table.rows().onlyIn().get(side))
                        .sum()),
                all.stream().mapToLong(table -> table.rows().changed()).sum(),
                union(all, table -> table.rows().columns()),
                all.stream()
                        .flatMap(table -> table.rows().examples().stream())
                        .limit(request.examples())
                        .toList());
        return new TableVerdict(
                "",
                Both.each(side -> all.stream().anyMatch(table -> table.hasTable(side))),
                Both.each(side -> all.stream()
                        .mapToLong(table -> table.rowCounts().get(side))
                        .sum()),
                Both.each(side -> union(all, table -> table.columnsOnlyIn().get(side))),
                rows,
                all.stream().allMatch(TableVerdict::sameBytes),
                skipped,
                warnings);
    }

    private static List<String> union(List<TableVerdict> all, Function<TableVerdict, List<String>> names) {
        return all.stream().map(names).flatMap(List::stream).distinct().toList();
    }
}
