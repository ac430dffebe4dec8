package octa.report.compare;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import octa.compare.model.Comparison;
import octa.compare.model.Row;
import octa.compare.model.Status;
import octa.report.Destination;
import octa.report.OutputFormat;
import octa.report.ScopeWords;
import octa.report.Words;
import octa.report.document.Block;
import octa.report.document.Document;
import octa.report.document.Document.Outcome;
import octa.report.document.Items;
import octa.report.document.State;
import octa.report.document.Text;
import octa.run.Warning;

/** A comparison as a document. The verdict opens it, so the rows wait until the end, each format's in its own bounds. */
final class CompareDocument implements CompareReport {
    /** CI servers hold a whole report in memory. */
    private static final int CASES_OF_EACH_OUTCOME = 10_000;

    /** With more lines than fit on a screen, the counts by subfolder tell the story better. */
    private static final int LINES_BEFORE_OVERVIEW = 20;

    private static final int SUBFOLDERS_SHOWN = 10;

    private final Destination to;
    private final DataHint hint = new DataHint();
    private final List<Document.Case> cases = new ArrayList<>();
    private final Map<Outcome, Long> caseCounts = new EnumMap<>(Outcome.class);
    private final PageRows pageRows = new PageRows();
    private TableLines lines = new TableLines(List.of());
    private List<String> labels = List.of();

    CompareDocument(Destination to) {
        this.to = to;
    }

    @Override
    public void start(List<String> folderLabels) {
        labels = folderLabels;
        lines = new TableLines(labels);
    }

    @Override
    public void row(Row row) {
        switch (to.format()) {
            case HTML -> pageRows.add(row, labels);
            case JUNIT -> addCase(row);
            default -> {
                lines.add(row);
                hint.add(row);
            }
        }
    }

    @Override
    public void finish(Comparison result, List<Warning> warnings) {
        Comparison.Counts rows = result.summary().rows();
        if (to.format() == OutputFormat.TABLE && result.extent().stop() != null && rows.total() == 0) {
            // The one line on stderr says all that is known.
            return;
        }
        var suite = new Document.Suite(
                "compare " + Words.and(labels), CompareWords.summary(result), result.anyDifference(), () -> cases);
        List<Block> body = List.of(
                Block.onTerminal(() -> lines.table(result)),
                Block.onTerminal(() -> subfolders(result)),
                Block.onTerminal(() -> new Block.Command(
                        "Data files can differ in their bytes and still hold the same rows. To check:",
                        hint.command(result).orElse(""))),
                Block.onPage(() -> pageRows.explorer(result, to.json().get())),
                Block.onPage(() -> errors(result)),
                Block.onPage(() -> moves(result)));
        new Document(verdict(result), result.scope().common(), facts(result), body, warnings, suite).write(to);
    }

    static State state(Status status) {
        return switch (status) {
            case SAME -> State.SAME;
            case DIFFERENT -> State.DIFFERENT;
            case MISSING -> State.MISSING;
            case ERROR -> State.ERROR;
        };
    }

    private void addCase(Row row) {
        Outcome outcome = switch (row.status()) {
            case SAME -> Outcome.PASSED;
            case DIFFERENT, MISSING -> Outcome.FAILURE;
            case ERROR -> Outcome.ERROR;
        };
        if (caseCounts.merge(outcome, 1L, Long::sum) <= CASES_OF_EACH_OUTCOME) {
            cases.add(new Document.Case(
                    row.path().toString(), outcome, row.status().id(), RowWords.reason(row, labels)));
        }
    }

    private static Document.Verdict verdict(Comparison result) {
        Comparison.Counts rows = result.summary().rows();
        State state =
                result.identical() ? State.SAME : rows.different() + rows.missing() > 0 ? State.DIFFERENT : State.ERROR;
        String title = CompareWords.verdict(result);
        String counts = ": " + CompareWords.counts(result);
        String summary = Words.count(rows.total(), "path") + " compared" + (rows.total() == 0 ? "" : counts) + "."
                + CompareWords.howFar(result)
                        .map(howFar -> " The run " + howFar + ".")
                        .orElse("")
                + (result.complete() ? "" : " This is no proof that the copies match: not everything was checked.");
        Text headline = Text.join(new Text.Signed(state, result.complete(), Text.of(title)), Text.of(counts));
        return new Document.Verdict(state, result.complete(), title, headline, summary, CompareWords.limits(result));
    }

    private static List<Block> facts(Comparison result) {
        Comparison.Counts rows = result.summary().rows();
        return List.of(
                Block.onTerminal(() -> new Block.Fact(
                        Text.faint(ScopeWords.checked(result.scope().common())))),
                new Block.Places(result.folders().stream()
                        .map(folder -> new Block.Place(folder.label(), folder.location(), CompareWords.files(folder)))
                        .toList()),
                new Block.Bar(List.of(
                        share(State.DIFFERENT, rows.different()),
                        share(State.MISSING, rows.missing()),
                        share(State.ERROR, rows.error()),
                        share(State.SAME, rows.same()))));
    }

    private static Block.Share share(State state, long rows) {
        return new Block.Share(state, rows, Words.number(rows) + " " + state.id());
    }

    private static Block subfolders(Comparison result) {
        boolean telling = result.summary().rows().notSame() > LINES_BEFORE_OVERVIEW
                && result.byFolder().size() > 1;
        Items<List<Text>> rows = Items.of(
                "subfolder",
                result.byFolder().stream().limit(telling ? SUBFOLDERS_SHOWN : 0).toList(),
                folder -> List.of(Text.name(folder.name() + "/"), Text.of(CompareWords.counts(folder.rows()))));
        return Block.section("subfolders", "Most affected subfolders", Block.table(rows, "Subfolder", "Paths"));
    }

    private static Block errors(Comparison result) {
        Items<List<Text>> rows = Items.of(
                "error",
                result.errors(),
                error -> List.of(
                        Text.name(error.folder()), Text.name(error.path().toString()), Text.of(error.reason())));
        return Block.section("errors", "Could not be read", Block.table(rows, "Folder", "Path", "Reason"));
    }

    private static Block moves(Comparison result) {
        Items<List<Text>> rows = Items.of(
                "move",
                Objects.requireNonNullElse(result.moves(), List.<Comparison.Move>of()),
                move -> List.of(
                        Text.name(move.from().toString()),
                        Text.name(move.to().toString()),
                        Text.of(move.size() < 0 ? "" : Words.size(move.size()))));
        return Block.section(
                "moves",
                "Moved",
                Block.table(
                        rows,
                        "In " + result.labels().getFirst(),
                        "In " + result.labels().getLast(),
                        "Size"));
    }
}
