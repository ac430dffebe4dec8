package octa.data;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import octa.data.cell.ColumnPlan;
import octa.data.cell.ColumnSource;
import octa.data.match.Matching;
import octa.data.match.SumPass;
import octa.data.model.Both;
import octa.data.model.DataRequest;
import octa.data.model.Role;
import octa.data.model.RowDifferences;
import octa.data.model.SkippedPart;
import octa.data.model.TableVerdict;
import octa.data.part.IdenticalParts;
import octa.data.part.Omissions;
import octa.data.part.Part;
import octa.data.part.PartOpener;
import octa.data.part.SeededHash;
import octa.data.part.SharedFiles;
import octa.data.part.Tasks;
import octa.error.OctaException;
import octa.format.FileSchema;
import octa.format.FormatException;
import octa.run.Run;
import octa.schema.ColumnKey;
import octa.storage.Folder;
import octa.table.Table;
import octa.table.TableFile;

/** Compares one pair of tables. */
final class TableComparison {
    /** What all the pairs of one request share. {@code ignored} gathers the columns to ignore that some table has. */
    record Shared(DataRequest request, Both<Folder> folders, PartOpener opener, SeededHash hash, Set<String> ignored) {}

    private record Listed(Role side, TableFile file, boolean logged) {}

    private static final int NAMES_SHOWN = 5;

    private final Shared shared;
    private final TablePair pair;
    private final Tasks tasks;
    private final Run run;
    private final Omissions omissions;

    TableComparison(Shared shared, TablePair pair, Tasks tasks, Run run) {
        this.shared = shared;
        this.pair = pair;
        this.tasks = tasks;
        this.run = run;
        this.omissions = new Omissions(shared.hash, run);
    }

    TableVerdict compare() {
        List<Part> parts = open();
        Both<Boolean> hasColumns =
                Both.each(side -> log(side).isPresent() || parts.stream().anyMatch(part -> part.side() == side));
        boolean comparable = hasColumns.older() && hasColumns.newer();
        ColumnPlan plan = plan(parts, comparable);
        IdenticalParts identical = IdenticalParts.find(parts, shared.hash, tasks, run);
        var sums =
                new SumPass(new Matching(shared.request, plan, shared.hash, omissions, tasks, run), identical.rest());
        sums.run();
        Both<Long> rowCounts = sums.rowCounts().map(rows -> rows + identical.rows());
        Both<Boolean> present = Both.each(side -> hasColumns.get(side) || omissions.hasFailed(side));
        RowDifferences rows = RowDifferences.NONE;
        if (comparable) {
            rows = sums.differences();
            if (rows.count() > 0 && !plan.unclearDates().isEmpty()) {
                Part text = parts.stream()
                        .filter(part -> part.schema() instanceof FileSchema.Inferred)
                        .findFirst()
                        .orElseThrow();
                omissions.fail(
                        text.side(),
                        pair.path(),
                        FormatException.Code.AMBIGUOUS.id(),
                        "dates in " + some(plan.unclearDates())
                                + " can be read as D/M/Y or M/D/Y; write them as Y-M-D, or leave them out with --ignore-column (ignore_columns)");
            }
        } else if (!present.older() || !present.newer()) {
            rows = new RowDifferences(rowCounts, 0, List.of(), List.of());
        }
        warnOfEmptyStrings(plan);
        if (shared.request.per() == null) {
            Stream.of(Role.values()).filter(side -> !present.get(side)).forEach(this::noFiles);
        }
        boolean sameBytes = !parts.isEmpty() && identical.rest().isEmpty();
        return new TableVerdict(
                pair.path(), present, rowCounts, plan.onlyIn(), rows, sameBytes, omissions.list(), run.warnings());
    }

    private void noFiles(Role side) {
        String patterns = shared.request.filter().hasPatterns() ? " that the include and exclude patterns leave" : "";
        omissions.fail(side, "", "no-files", "there is no data file" + patterns);
    }

    private List<Part> open() {
        List<Listed> files = new ArrayList<>();
        for (Role side : Role.values()) {
            pair.sides().get(side).ifPresent(table -> {
                table.files().forEach(file -> files.add(new Listed(side, file, table.log() != null)));
                table.unread().forEach(unread -> omissions.add(new SkippedPart(side, unread)));
                if (table.log() != null
                        && table.log().liveFiles() > 0
                        && table.files().isEmpty()
                        && table.isWhole()) {
                    noFiles(side);
                }
            });
        }
        List<Optional<Part>> opened = tasks.map(
                files,
                listed -> shared.opener.open(
                        listed.side,
                        shared.folders.get(listed.side),
                        listed.file,
                        listed.logged,
                        omissions,
                        shared.hash,
                        run));
        List<Part> parts = opened.stream().flatMap(Optional::stream).toList();
        SharedFiles.check(parts, omissions, run);
        return parts;
    }

    /** If a side has no columns, nothing is compared and the rows are only counted. */
    private ColumnPlan plan(List<Part> parts, boolean comparable) {
        Map<ColumnKey, Set<ColumnSource>> columns = Part.columnsOf(parts);
        for (Role side : Role.values()) {
            log(side).ifPresent(log -> Part.addColumns(side, log.schema(), Integer.MAX_VALUE, false, columns));
        }
        var plan = new ColumnPlan(comparable ? columns : Map.of(), shared.request, run);
        shared.ignored.addAll(plan.ignored());
        String key = plan.missingKey();
        if (comparable && key != null) {
            boolean oldHasIt = columns.getOrDefault(new ColumnKey(key, 0), Set.of()).stream()
                    .anyMatch(source -> source.side() == Role.OLD);
            unusable(
                    oldHasIt ? Role.NEW : Role.OLD,
                    "no-key",
                    "it has no column '" + key + "' for the key; the columns are "
                            + some(columns.keySet().stream()
                                    .map(ColumnKey::name)
                                    .toList()));
        } else if (plan.size() == 0
                && !plan.ignored().isEmpty()
                && plan.onlyIn().list().stream().allMatch(List::isEmpty)) {
            unusable(Role.OLD, "no-columns", "every column is ignored, so nothing is left to compare");
        }
        return plan;
    }

    /** A request that does not suit its one table is an error. Among many tables, the others still get a verdict. */
    private void unusable(Role side, String code, String reason) {
        if (shared.request.per() == null) {
            throw new OctaException(shared.folders.get(side).location() + ": " + reason);
        }
        omissions.fail(side, pair.path(), code, reason);
    }

    private void warnOfEmptyStrings(ColumnPlan plan) {
        List<String> columns = plan.confusedEmptyWithNull();
        if (!columns.isEmpty()) {
            run.warn(
                    "null-or-empty",
                    "CSV and Excel cannot tell null from the empty string, so the two were taken as equal in "
                            + some(columns));
        }
    }

    private Optional<Table.Log> log(Role side) {
        return pair.sides().get(side).map(Table::log);
    }

    private static String some(List<String> names) {
        return String.join(", ", names.subList(0, Math.min(names.size(), NAMES_SHOWN)))
                + (names.size() > NAMES_SHOWN ? " and " + (names.size() - NAMES_SHOWN) + " more" : "");
    }
}
