package octa.report.drift;

import static octa.report.Budget.first;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import octa.drift.model.DriftResult;
import octa.drift.model.TableDrift;
import octa.report.Budget;
import octa.report.Words;
import octa.report.drift.DriftPayload.OneTable;
import octa.run.Warning;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/** A drift result as a payload that fits a limit and a budget. Lists are cut; the counts and the verdict never are. */
public final class DriftAnswer {
    private DriftAnswer() {}

    /** {@code limit} caps each list of files; 0 is no cap. */
    public static DriftPayload whole(DriftResult result, int limit) {
        int files = cap(limit);
        var caps = new PayloadCaps(files, files, Budget.NO_CAP, UnaryOperator.identity());
        var warning =
                new Warning("limit", "each list of files holds at most " + limit + "; a limit of 0 lists them all");
        return payload(result, caps, caps, caps.cutsFiles(result.whole()) ? warning : null);
    }

    /** The largest variant's files are cut first, since the odd ones are what was asked for. */
    public static DriftPayload fitted(DriftResult result, int limit, Budget budget) {
        int files = cap(limit);
        IntFunction<DriftPayload> largestCut = most -> overBudget(
                result,
                new PayloadCaps(most, files, Budget.NO_CAP, UnaryOperator.identity()),
                budget,
                "the largest variant lists at most " + Words.count(most, "file")
                        + (limit == 0 ? "" : ", and the other lists of files at most " + limit));
        IntFunction<DriftPayload> allCut = most -> overBudget(
                result,
                new PayloadCaps(Math.min(most, 1), Math.min(most, files), most, budget::cut),
                budget,
                "the largest variant lists one file, long texts are cut, and every list, "
                        + "those of columns and unified_schema included, holds at most "
                        + Words.count(most, "item"));
        return budget.fit(List.of(
                Budget.Cut.none(() -> whole(result, limit)),
                new Budget.Cut<>(1, Math.min(files, result.whole().fileCount()), largestCut),
                new Budget.Cut<>(0, Budget.NO_CAP, allCut)));
    }

    static int cap(int limit) {
        return limit == 0 ? Budget.NO_CAP : limit;
    }

    /** The top-level lists of a scan per folder repeat those of its tables, so they go first. */
    private static DriftPayload overBudget(DriftResult result, PayloadCaps caps, Budget budget, String cut) {
        boolean perFolder = result.tables() != null;
        var warning = new Warning(
                "byte-budget",
                "to fit " + budget.bytes() + " bytes, " + (perFolder ? "variants and drift are in tables only, " : "")
                        + cut + "; narrow the call with include, or pass limit: 0 for everything");
        return payload(result, perFolder ? new PayloadCaps(0, 0, 0, caps.text()) : caps, caps, warning);
    }

    /** {@code cut} says what was left out, if anything was. */
    private static DriftPayload payload(
            DriftResult result, PayloadCaps topCaps, PayloadCaps caps, @Nullable Warning cut) {
        OneTable top = topCaps.apply(result.whole());
        List<Warning> warnings =
                new ArrayList<>(first(caps.items(), result.whole().warnings()));
        if (cut != null) {
            warnings.add(cut);
        }
        List<TableDrift> tables = result.tables();
        return new DriftPayload(
                top.hasDrift(),
                top.variants(),
                top.driftingColumns(),
                caps.skipped(result.whole()),
                top.drift(),
                top.unifiedSchema(),
                top.fileCount(),
                top.ignoredCount(),
                top.skippedCount(),
                top.complete(),
                cut != null,
                warnings,
                top.variantCount(),
                top.driftCount(),
                result.scope(),
                top.table(),
                tables == null ? null : tables(result, caps),
                tables == null ? null : tables.size());
    }

    /** In path order. Healthy tables are dropped first. */
    private static List<OneTable> tables(DriftResult result, PayloadCaps caps) {
        return first(caps.items(), result.tablesWorstFirst()).stream()
                .sorted(Comparator.comparing(table -> EntryPath.of(table.path())))
                .map(caps::apply)
                .toList();
    }
}
