package octa.report.drift;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import octa.drift.model.Departure;
import octa.drift.model.DriftResult;
import octa.drift.model.Variant;
import octa.format.FileSchema.Evidence;
import octa.report.Budget;
import octa.report.Words;
import octa.report.drift.DriftPayload.Change;
import octa.report.drift.DriftPayload.Misfit;
import octa.report.drift.DriftPayload.NamedType;
import octa.report.drift.DriftPayload.SkippedFile;
import octa.run.Warning;
import octa.schema.Schema;
import org.jspecify.annotations.Nullable;

/** A drift result as a payload that fits a limit and a budget. Lists are cut; the counts and the verdict never are. */
public final class DriftAnswer {
    private final DriftResult result;
    private final int largestFiles;
    private final int otherFiles;
    private final int items;
    private final UnaryOperator<String> text;

    /** {@code items} caps each list that is not one of files. */
    private DriftAnswer(DriftResult result, int largestFiles, int otherFiles, int items, UnaryOperator<String> text) {
        this.result = result;
        this.largestFiles = largestFiles;
        this.otherFiles = otherFiles;
        this.items = items;
        this.text = text;
    }

    /** {@code limit} caps each list of files; 0 is no cap. */
    public static DriftPayload whole(DriftResult result, int limit) {
        int files = cap(limit);
        boolean cut = result.skipped().size() > files
                || (!result.variants().isEmpty()
                        && result.variants().getFirst().files().size() > files);
        var warning =
                new Warning("limit", "each list of files holds at most " + limit + "; a limit of 0 lists them all");
        return new DriftAnswer(result, files, files, Budget.NO_CAP, UnaryOperator.identity())
                .payload(cut ? warning : null);
    }

    /** The largest variant's files are cut first, since the odd ones are what was asked for. */
    public static DriftPayload fitted(DriftResult result, int limit, Budget budget) {
        DriftPayload whole = whole(result, limit);
        if (budget.fits(whole)) {
            return whole;
        }
        int files = cap(limit);
        IntFunction<DriftPayload> largestCut =
                most -> new DriftAnswer(result, most, files, Budget.NO_CAP, UnaryOperator.identity())
                        .payload(overBudget(
                                budget,
                                "the largest variant lists at most " + Words.count(most, "file")
                                        + (limit == 0 ? "" : ", and the other lists of files at most " + limit)));
        if (budget.fits(largestCut.apply(1))) {
            return budget.largestFitting(Math.min(files, result.fileCount()), largestCut);
        }
        return budget.largestFitting(
                Budget.NO_CAP,
                most -> new DriftAnswer(result, Math.min(most, 1), Math.min(most, files), most, budget::cut)
                        .payload(overBudget(
                                budget,
                                "the largest variant lists one file, long texts are cut, and every list, "
                                        + "those of columns and unified_schema included, holds at most "
                                        + Words.count(most, "item"))));
    }

    static int cap(int limit) {
        return limit == 0 ? Budget.NO_CAP : limit;
    }

    static @Nullable Misfit misfit(@Nullable Evidence evidence, UnaryOperator<String> text) {
        return evidence == null ? null : new Misfit(evidence.line(), text.apply(evidence.value()));
    }

    private static Warning overBudget(Budget budget, String cut) {
        return new Warning(
                "byte-budget",
                "to fit " + budget.bytes() + " bytes, " + cut
                        + "; narrow the call with include, or pass limit: 0 for everything");
    }

    /** {@code cut} says what was left out, if anything was. */
    private DriftPayload payload(@Nullable Warning cut) {
        List<DriftPayload.Files> variants = new ArrayList<>();
        for (Variant variant : first(items, result.variants())) {
            variants.add(new DriftPayload.Files(
                    first(variants.isEmpty() ? largestFiles : otherFiles, variant.files()),
                    variant.files().size(),
                    columns(variant.schema()),
                    time(variant.firstModified()),
                    time(variant.lastModified())));
        }
        List<Warning> warnings = new ArrayList<>(first(items, result.warnings()));
        if (cut != null) {
            warnings.add(cut);
        }
        return new DriftPayload(
                result.hasDrift(),
                variants,
                first(items, result.driftingColumns()).stream().map(text).toList(),
                skipped(),
                first(items, result.drift()).stream().map(this::change).toList(),
                result.unified() == null ? null : columns(result.unified()),
                result.fileCount(),
                result.ignoredCount(),
                result.skipped().size(),
                result.complete(),
                cut != null,
                warnings,
                result.variants().size(),
                result.drift().size());
    }

    private List<SkippedFile> skipped() {
        return result.skipped(otherFiles).stream()
                .map(file -> new SkippedFile(file.file(), text.apply(file.reason()), file.code()))
                .toList();
    }

    private List<NamedType> columns(Schema schema) {
        return first(items, schema.columns()).stream()
                .map(column -> new NamedType(
                        text.apply(column.name()), text.apply(column.type().toString())))
                .toList();
    }

    private Change change(Departure entry) {
        return new Change(
                text.apply(entry.column()),
                entry.kind().id(),
                entry.severity().id(),
                entry.expected() == null ? null : text.apply(entry.expected()),
                entry.found() == null ? null : text.apply(entry.found()),
                first(items, entry.variants()),
                entry.fileCount(),
                entry.example(),
                misfit(entry.evidence(), text));
    }

    private static @Nullable String time(@Nullable Instant time) {
        return time == null ? null : Words.utc(time);
    }

    static <T> List<T> first(int most, List<T> list) {
        return list.subList(0, Math.min(most, list.size()));
    }
}
