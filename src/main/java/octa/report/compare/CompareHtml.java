package octa.report.compare;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import octa.compare.model.Comparison;
import octa.compare.model.Copy;
import octa.compare.model.Row;
import octa.compare.model.Status;
import octa.error.Printable;
import octa.report.Html;
import octa.report.JsonText;
import octa.report.Output;
import octa.run.Warning;
import octa.storage.model.Entry;

/** A comparison as one page. The verdict opens it, so the rows wait, as the JSON that the page's script reads. */
final class CompareHtml implements CompareReport {
    private final Output out;
    private final StringJoiner rows = new StringJoiner(",\n", "[", "]");
    private final Map<Status, Long> listed = new EnumMap<>(Status.class);
    private List<String> labels = List.of();

    CompareHtml(Output out) {
        this.out = out;
    }

    @Override
    public void start(List<String> folderLabels) {
        labels = folderLabels;
    }

    @Override
    public void row(Row row) {
        listed.merge(row.status(), 1L, Long::sum);
        rows.add(array(Stream.of(
                text(row.path().toString()),
                text(row.status().id()),
                text(CompareWords.reason(row, labels)),
                array(row.copies().stream().map(CompareHtml::copy)))));
    }

    @Override
    public void finish(Comparison result, List<Warning> warnings) {
        Stream<String> moves = Objects.requireNonNullElse(result.moves(), List.<Comparison.Move>of()).stream()
                .map(move -> array(
                        Stream.of(text(move.from().toString()), text(move.to().toString()))));
        String data = "{\"labels\":" + array(labels.stream().map(CompareHtml::text)) + ",\"moves\":" + array(moves)
                + ",\"rows\":" + rows + "}";
        Html.write("comparison", ComparePage.of(result, listed, data, warnings), Html.resource("comparison.js"), out);
    }

    /** Its size and its time in seconds, or a word for why there is neither. */
    private static String copy(Copy copy) {
        return switch (copy) {
            case Copy.Absent _ -> text("absent");
            case Copy.Unknown _ -> text("unknown");
            case Copy.Listed file ->
                "[" + (file.size() == Entry.UNKNOWN_SIZE ? "null" : Long.toString(file.size())) + ","
                        + file.entry()
                                .modified()
                                .map(time -> Long.toString(time.getEpochSecond()))
                                .orElse("null") + "]";
        };
    }

    private static String array(Stream<String> items) {
        return items.collect(Collectors.joining(",", "[", "]"));
    }

    /** Without a {@code <}, no name can end the script element that holds the data. */
    private static String text(String text) {
        return JsonText.quote(Printable.of(text)).replace("<", "\\u003c");
    }
}
