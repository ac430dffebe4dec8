package octa.report.data;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import octa.data.model.Both;
import octa.data.model.DataRequest;
import octa.data.model.DataResult;
import octa.data.model.ExampleRow;
import octa.data.model.Role;
import octa.data.model.RowDifferences;
import octa.data.model.SkippedPart;
import octa.data.model.TableVerdict;
import octa.error.Printable;
import octa.report.Html;
import octa.report.Output;
import octa.report.ScopeWords;
import octa.report.Words;
import octa.run.Warning;

/** A result as {@code data.html} shows it. */
@RegisterForReflection
public record DataPage(
        Html.Verdict verdict,
        List<Line> tables,
        String tablesNote,
        List<Line> columns,
        List<Sample> rows,
        String rowsNote,
        String advice,
        List<Line> skipped,
        String skippedNote) {
    /** {@code tone} is a class of the style sheet, and {@code label} says the same in words. */
    @RegisterForReflection
    public record Line(String tone, String label, String name, String text) {}

    @RegisterForReflection
    public record Sample(String tone, String label, String values, List<String> changes, List<String> places) {}

    static void write(DataResult result, Output out) {
        TableVerdict whole = result.whole();
        List<Sample> rows = whole.rows().examples().stream()
                .limit(Html.TABLE_LINES)
                .map(row -> sample(row, result.request()))
                .toList();
        var page = new DataPage(
                verdict(result),
                result.tables().stream()
                        .sorted(Comparator.comparing(TableVerdict::sameData))
                        .limit(Html.TABLE_LINES)
                        .map(table -> table(table, result.request()))
                        .toList(),
                Html.cutNote(Html.TABLE_LINES, result.tables().size()),
                columns(whole).limit(Html.TABLE_LINES).toList(),
                rows,
                rows.size() < whole.rows().count()
                        ? "These are " + Words.number(rows.size()) + " of "
                                + Words.number(whole.rows().count()) + "."
                        : "",
                DataWords.advice(result),
                whole.skipped().stream()
                        .sorted(Comparator.comparing(SkippedPart::harmless))
                        .limit(Html.TABLE_LINES)
                        .map(part -> new Line(
                                part.harmless() ? "complete" : "error",
                                part.harmless() ? "not a table" : "not compared",
                                DataWords.name(part.side()) + " " + Printable.of(part.file()),
                                Printable.of(part.reason())))
                        .toList(),
                Html.cutNote(Html.TABLE_LINES, whole.skipped().size()));
        Html.write("data", page, "", out);
    }

    private static Html.Verdict verdict(DataResult result) {
        TableVerdict whole = result.whole();
        RowDifferences rows = whole.rows();
        long equal = whole.rowCounts().older() - rows.onlyIn().older() - rows.changed();
        boolean compared = whole.rowCounts().newer() - rows.onlyIn().newer() - rows.changed() == equal;
        List<Html.Share> shares = Stream.of(
                        share("same", compared ? equal : 0, "equal"),
                        share("different", rows.changed(), "changed"),
                        share("missing", rows.onlyIn().older(), "only in " + DataWords.name(Role.OLD)),
                        share("added", rows.onlyIn().newer(), "only in " + DataWords.name(Role.NEW)))
                .filter(share -> share.size() > 0)
                .toList();
        String key = result.request().key().isEmpty()
                ? "as wholes"
                : "by " + DataWords.names(result.request().key());
        return new Html.Verdict(
                DataWords.headline(result),
                tone(result.complete(), result.differs()),
                result.complete(),
                "Rows were matched " + key
                        + ". Their order, the order of the columns, and the files' names and formats do not count.",
                DataWords.limits(result),
                ScopeWords.checked(result.scope()),
                Both.each(side -> new Html.Place(
                                DataWords.name(side),
                                Printable.of(result.locations().get(side)),
                                Words.count(whole.rowCounts().get(side), "row")))
                        .list(),
                shares,
                whole.warnings().stream().map(Warning::message).toList());
    }

    private static Html.Share share(String tone, long rows, String what) {
        return new Html.Share(tone, rows, Words.count(rows, "row") + " " + what);
    }

    private static Line table(TableVerdict table, DataRequest request) {
        String tone = tone(table.complete(), table.differs());
        return new Line(
                tone,
                table.complete() ? tone : "incomplete",
                Printable.of(table.path()),
                DataWords.headline(table, request));
    }

    private static Stream<Line> columns(TableVerdict whole) {
        return Stream.concat(
                Stream.of(Role.values())
                        .flatMap(side -> whole.columnsOnlyIn().get(side).stream()
                                .map(column -> new Line(
                                        "missing", "only in " + DataWords.name(side), Printable.of(column), ""))),
                whole.rows().columns().stream()
                        .map(column -> new Line("different", "values differ", Printable.of(column), "")));
    }

    private static Sample sample(ExampleRow row, DataRequest request) {
        String values = DataWords.values(row, request);
        String place = DataWords.name(row.side()) + " " + DataWords.position(row.position());
        ExampleRow.Position counterpart = row.counterpart();
        if (counterpart == null) {
            return new Sample(
                    row.side() == Role.OLD ? "missing" : "added",
                    "only in " + DataWords.name(row.side()),
                    values,
                    List.of(),
                    List.of(place));
        }
        return new Sample(
                "different",
                "changed",
                values,
                row.changes().stream().map(DataWords::change).toList(),
                List.of(place, DataWords.name(Role.NEW) + " " + DataWords.position(counterpart)));
    }

    private static String tone(boolean complete, boolean differs) {
        return !complete ? "error" : differs ? "different" : "same";
    }
}
