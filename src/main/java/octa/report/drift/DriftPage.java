package octa.report.drift;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import octa.drift.model.Departure;
import octa.drift.model.DriftResult;
import octa.drift.model.TableDrift;
import octa.error.Printable;
import octa.report.Html;
import octa.report.Html.Place;
import octa.report.Html.Share;
import octa.report.Html.Verdict;
import octa.report.Output;
import octa.report.ScopeWords;
import octa.report.Words;
import octa.run.Warning;

/**
 * A drift result as {@code drift.html} shows it.
 *
 * @param overview a line for each table of a scan per folder
 */
@RegisterForReflection
public record DriftPage(
        Verdict verdict,
        List<Summary> overview,
        String overviewNote,
        List<TableSections> tables,
        List<Left> skipped,
        String skippedNote) {
    private static final int SHARES = 8;
    private static final int DETAILED_TABLES = 50;

    /** {@code anchor} is empty for a table that has no sections of its own. */
    @RegisterForReflection
    public record Summary(String path, String anchor, String tone, String verdict, String counts) {}

    @RegisterForReflection
    public record Left(String name, String reason, boolean unread) {}

    /** {@code cap} is the most names in a list of files. */
    static void write(DriftResult result, int cap, Output out) {
        List<TableDrift> worstFirst = result.tablesWorstFirst();
        List<Summary> overview = new ArrayList<>();
        List<TableSections> tables = new ArrayList<>();
        for (TableDrift table : PayloadCaps.first(Html.TABLE_LINES, worstFirst)) {
            if (result.tables() == null) {
                tables.add(TableSections.of(table, result, "", cap));
                continue;
            }
            String anchor = table.hasDrift() && tables.size() < DETAILED_TABLES ? "t" + tables.size() + "-" : "";
            if (!anchor.isEmpty()) {
                tables.add(TableSections.of(table, result, anchor, cap));
            }
            String log = DriftVerdict.log(table);
            overview.add(new Summary(
                    Printable.of(table.path()),
                    anchor,
                    tone(table),
                    DriftVerdict.qualified(table),
                    DriftVerdict.counts(table) + (log.isEmpty() ? "" : " · " + log)));
        }
        TableDrift whole = result.whole();
        int mostSkipped = Math.min(cap, Html.TABLE_LINES);
        var page = new DriftPage(
                verdict(result),
                overview,
                Html.cutNote(Html.TABLE_LINES, worstFirst.size()),
                tables,
                whole.skipped(mostSkipped).stream()
                        .map(file -> new Left(Printable.of(file.file()), file.reason(), !file.harmless()))
                        .toList(),
                Html.cutNote(mostSkipped, whole.skipped().size()));
        Html.write("drift", page, "", out);
    }

    private static Verdict verdict(DriftResult result) {
        TableDrift whole = result.whole();
        List<Place> places = new ArrayList<>();
        String log = DriftVerdict.log(whole);
        String counts = (log.isEmpty() ? "" : log + " · ") + Words.count(whole.fileCount(), "file") + " read"
                + (whole.skipped().isEmpty()
                        ? ""
                        : ", " + Words.number(whole.skipped().size()) + " skipped");
        places.add(new Place("Folder", Printable.of(result.location()), counts));
        if (result.scope().baseline() != null) {
            places.add(new Place("Baseline", Printable.of(result.scope().baseline()), ""));
        }
        return new Verdict(
                DriftVerdict.verdict(whole),
                tone(whole),
                whole.complete(),
                DriftVerdict.headline(result) + "."
                        + (whole.complete()
                                ? ""
                                : " Not everything could be read, so there may be drift that is not shown."),
                DriftVerdict.limits(result),
                ScopeWords.checked(result.scope().common()),
                places,
                result.tables() == null ? variantShares(whole) : tableShares(result.tablesWorstFirst()),
                whole.warnings().stream().map(Warning::message).toList());
    }

    private static List<Share> tableShares(List<TableDrift> worstFirst) {
        Map<String, Integer> byTone = new LinkedHashMap<>();
        worstFirst.forEach(table -> byTone.merge(tone(table), 1, Integer::sum));
        List<Share> shares = new ArrayList<>();
        byTone.forEach(
                (tone, count) -> shares.add(new Share(tone, count, Words.count(count, "table") + ", " + state(tone))));
        return shares;
    }

    /** Files with breaking drift of their own, as in partitions, are a share apart from the rest of their variant. */
    private static List<Share> variantShares(TableDrift table) {
        List<List<Departure>> entries = DriftWords.byVariant(table);
        Set<String> odd = Set.copyOf(DriftWords.oddSingleFiles(table));
        List<Share> shares = new ArrayList<>();
        int rest = table.fileCount();
        for (int i = 0; i < Math.min(entries.size(), SHARES); i++) {
            List<String> files = table.variants().get(i).files();
            String tone = tone(entries.get(i));
            long apart = tone.equals("breaking")
                    ? 0
                    : files.stream().filter(odd::contains).count();
            addShare(shares, i, files.size() - apart, tone);
            addShare(shares, i, apart, "breaking");
            rest -= files.size();
        }
        if (rest > 0) {
            List<Departure> worst = table.drift().stream()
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

    private static void addShare(List<Share> shares, int variant, long files, String tone) {
        if (files > 0) {
            shares.add(new Share(
                    tone,
                    files,
                    DriftWords.variantName(variant) + ": " + Words.count(files, "file") + ", " + state(tone)));
        }
    }

    private static String state(String tone) {
        return tone.equals("expected") ? "as expected" : tone.equals("error") ? "incomplete" : tone;
    }

    private static String tone(TableDrift table) {
        return table.hasDrift() || table.complete() ? tone(table.drift()) : "error";
    }

    private static String tone(List<Departure> worstFirst) {
        return worstFirst.isEmpty()
                ? "expected"
                : worstFirst.getFirst().severity().id();
    }
}
