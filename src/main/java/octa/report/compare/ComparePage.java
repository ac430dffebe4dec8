package octa.report.compare;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import octa.compare.model.Comparison;
import octa.compare.model.Status;
import octa.error.Printable;
import octa.report.Html;
import octa.report.Html.Place;
import octa.report.Html.Share;
import octa.report.Html.Verdict;
import octa.report.ScopeWords;
import octa.report.Words;
import octa.run.Warning;

/**
 * A comparison as {@code comparison.html} shows it.
 *
 * @param data the JSON from which the page's script draws the rows
 */
@RegisterForReflection
public record ComparePage(
        Verdict verdict,
        List<Choice> filters,
        List<Lacking> lacking,
        String note,
        List<Section> sections,
        String data) {
    private static final List<Status> ORDER = List.of(Status.DIFFERENT, Status.MISSING, Status.ERROR, Status.SAME);

    @RegisterForReflection
    public record Choice(String status, String count, boolean checked) {}

    /** A folder that lacks files. {@code index} is its place among the folders. */
    @RegisterForReflection
    public record Lacking(int index, String label, String count) {}

    /** A plain table below the rows. */
    @RegisterForReflection
    public record Section(String id, String title, List<String> heads, List<List<String>> lines, String note) {}

    /** {@code listed} counts the rows in {@code data} by status. */
    static ComparePage of(Comparison result, Map<Status, Long> listed, String data, List<Warning> warnings) {
        long total = listed.values().stream().mapToLong(Long::longValue).sum();
        // What needs attention is what shows first.
        boolean onlySame = listed.getOrDefault(Status.SAME, 0L) == total;
        List<Choice> filters = ORDER.stream()
                .filter(listed::containsKey)
                .map(status -> new Choice(
                        status.id(), Words.number(listed.getOrDefault(status, 0L)), onlySame || status != Status.SAME))
                .toList();
        long all = result.summary().rows().total();
        String note = total == all
                ? ""
                : "This list holds " + Words.number(total) + " of " + Words.count(all, "row")
                        + ". The verdict covers them all, and -f tsv can list them.";
        List<Lacking> lacking = new ArrayList<>();
        for (int i = 0; i < result.folders().size(); i++) {
            Comparison.Compared folder = result.folders().get(i);
            if (folder.missingCount() > 0) {
                lacking.add(new Lacking(i, Printable.of(folder.label()), Words.number(folder.missingCount())));
            }
        }
        return new ComparePage(verdict(result, warnings), filters, lacking, note, sections(result), data);
    }

    private static Verdict verdict(Comparison result, List<Warning> warnings) {
        Comparison.Counts rows = result.summary().rows();
        List<Share> shares = new ArrayList<>();
        for (Status status : ORDER) {
            long count = switch (status) {
                case DIFFERENT -> rows.different();
                case MISSING -> rows.missing();
                case ERROR -> rows.error();
                case SAME -> rows.same();
            };
            if (count > 0) {
                shares.add(new Share(status.id(), count, Words.number(count) + " " + status.id()));
            }
        }
        return new Verdict(
                Printable.of(CompareWords.verdict(result)),
                result.identical() ? "same" : rows.different() + rows.missing() > 0 ? "different" : "error",
                result.complete(),
                Printable.of(Words.count(rows.total(), "path") + " compared"
                        + (rows.total() == 0 ? "" : ": " + CompareWords.counts(result)) + "."
                        + CompareWords.howFar(result)
                                .map(howFar -> " The run " + howFar + ".")
                                .orElse("")
                        + (result.complete()
                                ? ""
                                : " This is no proof that the copies match: not everything was checked.")),
                CompareWords.limits(result),
                ScopeWords.checked(result.scope().common()),
                result.folders().stream()
                        .map(folder -> new Place(
                                Printable.of(folder.label()),
                                Printable.of(folder.location()),
                                CompareWords.files(folder)))
                        .toList(),
                shares,
                warnings.stream().map(Warning::message).toList());
    }

    private static List<Section> sections(Comparison result) {
        List<Section> sections = new ArrayList<>();
        if (!result.errors().isEmpty()) {
            sections.add(section(
                    "errors",
                    "Could not be read",
                    List.of("Folder", "Path", "Reason"),
                    result.errors(),
                    error -> List.of(error.folder(), error.path().toString(), error.reason())));
        }
        if (result.moves() != null && !result.moves().isEmpty()) {
            List<String> heads = List.of(
                    "In " + result.labels().getFirst(), "In " + result.labels().getLast(), "Size");
            sections.add(section(
                    "moves",
                    "Moved",
                    heads,
                    result.moves(),
                    move -> List.of(
                            move.from().toString(),
                            move.to().toString(),
                            move.size() < 0 ? "" : Words.size(move.size()))));
        }
        return sections;
    }

    private static <T> Section section(
            String id, String title, List<String> heads, List<T> items, Function<T, List<String>> line) {
        return new Section(
                id,
                title,
                printable(heads),
                items.stream()
                        .limit(Html.TABLE_LINES)
                        .map(line)
                        .map(ComparePage::printable)
                        .toList(),
                Html.cutNote(Html.TABLE_LINES, items.size()));
    }

    private static List<String> printable(List<String> texts) {
        return texts.stream().map(Printable::of).toList();
    }
}
