package octa.report.drift;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import octa.drift.model.Departure;
import octa.drift.model.DriftResult;
import octa.drift.model.TableDrift;
import octa.drift.model.Variant;
import octa.error.Printable;
import octa.report.Html;
import octa.report.Words;

/**
 * The sections of the page that are about one table.
 *
 * @param anchor starts the id of each element; it and {@code title} are empty if the page has one table
 */
@RegisterForReflection
public record TableSections(
        String anchor,
        String title,
        List<Change> changes,
        String changesNote,
        String advice,
        DriftGrid grid,
        List<Members> files) {
    private static final int OPEN_LISTS = 4;

    /** A change to more files than this links to its variants' lists, so that the page does not repeat them. */
    private static final int FILES_IN_PLACE = 100;

    /** It has either {@code names}, one a line, or the {@code variants} that list them. */
    @RegisterForReflection
    public record Change(
            String severity,
            String column,
            String change,
            String count,
            String names,
            List<String> variants,
            String since,
            String example,
            String evidence) {}

    /** A variant's files, one name a line. */
    @RegisterForReflection
    public record Members(String name, String note, String names, boolean open) {}

    static TableSections of(TableDrift table, DriftResult result, String anchor, int cap) {
        List<List<Departure>> entries = DriftWords.byVariant(table);
        List<Members> files = new ArrayList<>();
        for (int i : DriftWords.worstFirst(entries)) {
            files.add(members(table.variants().get(i), i, !entries.get(i).isEmpty() && files.size() < OPEN_LISTS, cap));
        }
        String reference =
                result.baseline() != null ? "Baseline" : table.log() != null && table.hasDrift() ? "Table" : "";
        return new TableSections(
                anchor,
                anchor.isEmpty() ? "" : Printable.of(table.path()),
                table.drift().stream()
                        .limit(Html.TABLE_LINES)
                        .map(entry -> change(entry, table, cap))
                        .toList(),
                Html.cutNote(Html.TABLE_LINES, table.drift().size()),
                DriftWords.advice(table),
                DriftGrid.of(table, reference, result.rules(), entries),
                files);
    }

    private static Change change(Departure entry, TableDrift table, int cap) {
        List<String> files = entry.extent().files();
        if (files == null && entry.fileCount() <= FILES_IN_PLACE) {
            files = entry.variants().stream()
                    .flatMap(variant -> table.variants().get(variant).files().stream())
                    .sorted()
                    .toList();
        }
        Instant since = entry.extent().firstModified();
        String evidence = DriftWords.evidence(entry);
        return new Change(
                entry.severity().id(),
                Printable.of(entry.column()),
                DriftWords.change(entry),
                Words.count(entry.fileCount(), "file"),
                files == null ? "" : names(files, cap),
                files == null
                        ? entry.variants().stream().map(DriftWords::variantName).toList()
                        : List.of(),
                since == null ? "" : DriftWords.minute(since) + " UTC",
                Printable.of(entry.example()),
                entry.shown().amongExpected() ? evidence + " makes most files text" : evidence);
    }

    private static Members members(Variant variant, int index, boolean open, int cap) {
        String period = DriftWords.period(variant);
        String format = DriftWords.format(variant);
        return new Members(
                DriftWords.variantName(index),
                Words.count(variant.files().size(), "file")
                        + (period.isEmpty() ? "" : " · modified " + period + " UTC")
                        + (format.isEmpty() ? "" : " · " + format),
                names(variant.files(), cap),
                open);
    }

    private static String names(List<String> files, int cap) {
        return files.stream().limit(cap).map(Printable::of).collect(Collectors.joining("\n"))
                + (files.size() > cap ? "\n… and " + Words.number(files.size() - cap) + " more" : "");
    }
}
