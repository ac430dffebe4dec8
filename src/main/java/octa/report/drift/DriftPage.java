package octa.report.drift;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import octa.drift.model.Departure;
import octa.drift.model.DriftResult;
import octa.drift.model.Variant;
import octa.error.Printable;
import octa.report.Html;
import octa.report.Html.Place;
import octa.report.Html.Share;
import octa.report.Html.Verdict;
import octa.report.Output;
import octa.report.Words;
import octa.run.Warning;

/** A drift result as {@code drift.html} shows it. */
@RegisterForReflection
public record DriftPage(
        Verdict verdict,
        List<Change> changes,
        String changesNote,
        String advice,
        DriftGrid grid,
        List<Members> files,
        List<Left> skipped,
        String skippedNote) {
    private static final int SHARES = 8;
    private static final int OPEN_LISTS = 4;

    @RegisterForReflection
    public record Change(
            String severity, String column, String change, String files, String example, String evidence) {}

    /** A variant's files, one name a line. */
    @RegisterForReflection
    public record Members(String name, String note, String names, boolean open) {}

    @RegisterForReflection
    public record Left(String name, String reason, boolean unread) {}

    /** {@code cap} is the most names in a list of files. */
    static void write(DriftResult result, int cap, Output out) {
        List<List<Departure>> entries = DriftWords.byVariant(result);
        int mostSkipped = Math.min(cap, Html.TABLE_LINES);
        var page = new DriftPage(
                verdict(result, entries),
                result.drift().stream()
                        .limit(Html.TABLE_LINES)
                        .map(DriftPage::change)
                        .toList(),
                Html.cutNote(Html.TABLE_LINES, result.drift().size()),
                DriftWords.advice(result),
                DriftGrid.of(result, entries),
                IntStream.range(0, entries.size())
                        .mapToObj(i -> members(
                                result.variants().get(i), i, !entries.get(i).isEmpty(), cap))
                        .toList(),
                result.skipped(mostSkipped).stream()
                        .map(file -> new Left(Printable.of(file.file()), file.reason(), !file.harmless()))
                        .toList(),
                Html.cutNote(mostSkipped, result.skipped().size()));
        Html.write("drift", page, "", out);
    }

    private static Verdict verdict(DriftResult result, List<List<Departure>> entries) {
        List<Place> places = new ArrayList<>();
        String counts = Words.count(result.fileCount(), "file") + " read"
                + (result.skipped().isEmpty()
                        ? ""
                        : ", " + Words.number(result.skipped().size()) + " skipped");
        places.add(new Place("Folder", Printable.of(result.location()), counts));
        if (result.baseline() != null) {
            places.add(new Place("Baseline", Printable.of(result.baseline()), ""));
        }
        return new Verdict(
                DriftWords.verdict(result),
                result.hasDrift() || result.complete() ? tone(result.drift()) : "error",
                result.complete(),
                DriftWords.headline(result) + "."
                        + (result.complete()
                                ? ""
                                : " Not everything could be read, so there may be drift that is not shown."),
                "",
                "",
                places,
                shares(result, entries),
                result.warnings().stream().map(Warning::message).toList());
    }

    private static List<Share> shares(DriftResult result, List<List<Departure>> entries) {
        List<Share> shares = new ArrayList<>();
        int rest = result.fileCount();
        for (int i = 0; i < Math.min(entries.size(), SHARES); i++) {
            int size = result.variants().get(i).files().size();
            String tone = tone(entries.get(i));
            shares.add(new Share(
                    tone,
                    size,
                    DriftWords.variantName(i) + ": " + Words.count(size, "file") + ", "
                            + (entries.get(i).isEmpty() ? "as expected" : tone)));
            rest -= size;
        }
        if (rest > 0) {
            List<Departure> worst = result.drift().stream()
                    .filter(entry -> entry.variants().getLast() >= SHARES)
                    .limit(1)
                    .toList();
            shares.add(new Share(
                    tone(worst),
                    rest,
                    Words.count(entries.size() - SHARES, "more variant") + ": " + Words.count(rest, "file")));
        }
        return shares;
    }

    private static String tone(List<Departure> worstFirst) {
        return worstFirst.isEmpty()
                ? "expected"
                : worstFirst.getFirst().severity().id();
    }

    private static Change change(Departure entry) {
        return new Change(
                entry.severity().id(),
                Printable.of(entry.column()),
                DriftWords.change(entry),
                Words.number(entry.fileCount()),
                Printable.of(entry.example()),
                DriftWords.evidence(entry));
    }

    private static Members members(Variant variant, int index, boolean odd, int cap) {
        List<String> files = variant.files();
        String period = DriftWords.period(variant);
        return new Members(
                DriftWords.variantName(index),
                Words.count(files.size(), "file") + (period.isEmpty() ? "" : " · modified " + period + " UTC"),
                files.stream().limit(cap).map(Printable::of).collect(Collectors.joining("\n"))
                        + (files.size() > cap ? "\n… and " + Words.number(files.size() - cap) + " more" : ""),
                odd && index < OPEN_LISTS);
    }
}
