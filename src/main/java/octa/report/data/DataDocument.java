package octa.report.data;

import static octa.report.Budget.first;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import octa.data.model.Both;
import octa.data.model.DataResult;
import octa.data.model.ExampleRow;
import octa.data.model.Role;
import octa.data.model.RowDifferences;
import octa.data.model.SkippedPart;
import octa.data.model.TableVerdict;
import octa.report.Words;
import octa.report.document.Block;
import octa.report.document.Document;
import octa.report.document.Document.Case;
import octa.report.document.Document.Outcome;
import octa.report.document.Example;
import octa.report.document.Items;
import octa.report.document.Medium;
import octa.report.document.ShownValues;
import octa.report.document.State;
import octa.report.document.Text;

/** A comparison of data as a document: the verdict, and then each table's columns and rows that differ. */
final class DataDocument {
    private static final int EXAMPLES = 10;
    private static final int EXAMPLES_OF_EACH_TABLE = 3;
    private static final int DETAILED_ON_TERMINAL = 10;
    private static final int DETAILED_ON_PAGE = 50;

    private final DataResult result;
    private final TableVerdict whole;
    private final List<String> key;

    /** Whether {@code --limit} was given. It then replaces the short lists of a terminal. */
    private final boolean limited;

    DataDocument(DataResult result, OptionalInt limit) {
        this.result = result;
        this.whole = result.whole();
        this.key = result.request().key();
        this.limited = limit.isPresent();
    }

    Document document() {
        State state = state(result.complete(), result.differs());
        String title = DataWords.headline(result);
        var verdict = new Document.Verdict(
                state,
                result.complete(),
                title,
                new Text.Signed(state, result.complete(), Text.of(title)),
                "Rows were matched " + (key.isEmpty() ? "as wholes" : "by " + DataWords.names(key))
                        + ". Their order, the order of the columns, and the files' names and formats do not count.",
                DataWords.limits(result));
        List<Block> body = new ArrayList<>(result.tables().isEmpty() ? details(whole, "", EXAMPLES) : tables());
        body.add(skipped("skipped", "Not compared", false));
        body.add(skipped("not-tables", "Not tables", true));
        body.add(new Block.Note(DataWords.advice(result)));
        var suite = new Document.Suite("octa --compare-data", DataWords.summary(result), result.differs(), this::cases);
        return new Document(verdict, result.scope(), facts(), body, whole.warnings(), suite);
    }

    private List<Block> facts() {
        RowDifferences rows = whole.rows();
        long equal = whole.rowCounts().older() - rows.onlyIn().older() - rows.changed();
        boolean compared = whole.rowCounts().newer() - rows.onlyIn().newer() - rows.changed() == equal;
        return List.of(
                new Block.Places(Both.each(side -> new Block.Place(
                                DataWords.name(side),
                                result.locations().get(side),
                                Words.count(whole.rowCounts().get(side), "row")))
                        .list()),
                new Block.Bar(List.of(
                        share(State.SAME, compared ? equal : 0, "equal"),
                        share(State.DIFFERENT, rows.changed(), "changed"),
                        share(State.MISSING, rows.onlyIn().older(), onlyIn(Role.OLD)),
                        share(State.ADDED, rows.onlyIn().newer(), onlyIn(Role.NEW)))));
    }

    private static Block.Share share(State state, long rows, String what) {
        return new Block.Share(state, rows, Words.count(rows, "row") + " " + what);
    }

    /** A line for each table, and then a section for each that has columns or rows to show. */
    private List<Block> tables() {
        List<TableVerdict> oddFirst = result.tables().stream()
                .sorted(Comparator.comparing(TableVerdict::sameData))
                .toList();
        List<TableVerdict> detailed = oddFirst.stream()
                .filter(table -> !table.rows().examples().isEmpty()
                        || !differingColumns(table).isEmpty())
                .toList();
        Map<String, String> ids = new HashMap<>();
        detailed.forEach(table -> ids.put(table.path(), "t" + ids.size()));
        Set<TableVerdict> linked = Set.copyOf(first(DETAILED_ON_PAGE, detailed));
        Items<List<Text>> lines = Items.of("table", oddFirst, table -> {
            Text name = Text.name(table.path());
            return List.of(
                    signed(
                            table,
                            linked.contains(table) ? new Text.Link(ids.getOrDefault(table.path(), ""), name) : name),
                    Text.of(DataWords.headline(table, result.request())));
        });
        Items<Block> sections = Items.of("differing table", detailed, table -> {
            String id = ids.getOrDefault(table.path(), "");
            Text title =
                    Text.join(Text.name(table.path()), Text.of(": " + DataWords.headline(table, result.request())));
            return new Block.Section(id, signed(table, title), details(table, id + "-", EXAMPLES_OF_EACH_TABLE));
        });
        return List.of(
                Block.section(
                        "tables",
                        "Tables",
                        Block.table(lines.onTerminal(result.request().examples()), "Table", "Verdict")),
                new Block.Series(sections.onTerminal(most(DETAILED_ON_TERMINAL)).onPage(DETAILED_ON_PAGE)));
    }

    private List<Block> details(TableVerdict table, String anchor, int examplesOnTerminal) {
        RowDifferences rows = table.rows();
        Items<List<Text>> lines = Items.of("column", differingColumns(table), line -> line);
        Block columns = Block.section(
                anchor + "columns", "Columns", Block.table(lines.onTerminal(most(EXAMPLES)), "Difference", "Column"));
        // The headline names the columns that changed, which is enough on a terminal.
        boolean inHeadline = !key.isEmpty() && lines.size() == rows.columns().size();
        Map<String, ShownValues> byColumn = new HashMap<>();
        Function<String, ShownValues> values = column -> byColumn.computeIfAbsent(
                column,
                _ -> new ShownValues(rows.examples().stream()
                        .map(row -> row.values().get(column))
                        .toList()));
        Items<Example> examples = Items.of("row", rows.examples(), row -> example(row, rows, values));
        return List.of(
                inHeadline ? Block.onPage(() -> columns) : columns,
                Block.section(
                        anchor + "rows",
                        "Rows",
                        new Block.Examples(examples.outOf(rows.count()).onTerminal(most(examplesOnTerminal)))));
    }

    private static List<List<Text>> differingColumns(TableVerdict table) {
        var names = new ShownValues(
                table.columnsOnlyIn().list().stream().flatMap(List::stream).toList());
        return Stream.concat(
                        Stream.of(Role.values())
                                .flatMap(side -> table.columnsOnlyIn().get(side).stream()
                                        .map(name -> List.of(
                                                new Text.Tag(state(side), onlyIn(side)), names.showWhole(name)))),
                        table.rows().columns().stream()
                                .map(name -> List.of(new Text.Tag(State.DIFFERENT, "values differ"), Text.name(name))))
                .toList();
    }

    /** A changed row shows its key and its changes. One that only one side has shows its values, the key's first. */
    private Example example(ExampleRow row, RowDifferences rows, Function<String, ShownValues> values) {
        ExampleRow.Position counterpart = row.counterpart();
        // Marks on every column would tell nothing.
        boolean marks = key.isEmpty() && rows.columns().size() < row.values().size();
        List<Example.Field> cells = row.values().keySet().stream()
                .filter(column -> counterpart == null || key.contains(column))
                .sorted(Comparator.comparing(column -> !key.contains(column)))
                .map(column -> new Example.Field(
                        column,
                        values.apply(column).show(row.values().get(column)),
                        marks && rows.columns().contains(column)))
                .toList();
        String place = DataWords.name(row.side()) + " " + DataWords.position(row.position());
        if (counterpart == null) {
            return new Example(state(row.side()), onlyIn(row.side()), cells, List.of(), List.of(place));
        }
        List<Example.Field> changes = row.changes().stream()
                .map(edit -> new Example.Field(edit.column(), Text.change(edit.older(), edit.newer()), false))
                .toList();
        return new Example(
                State.DIFFERENT,
                "changed",
                cells,
                changes,
                List.of(place, DataWords.name(Role.NEW) + " " + DataWords.position(counterpart)));
    }

    private Block skipped(String id, String title, boolean harmless) {
        List<SkippedPart> parts = whole.skipped().stream()
                .filter(part -> part.harmless() == harmless)
                .toList();
        Items<List<Text>> lines = Items.of("file", parts, part -> {
            Text reason = Text.of(": " + part.reason());
            return List.of(Text.join(
                    Text.name(DataWords.name(part.side()) + (part.file().isEmpty() ? "" : " " + part.file())),
                    harmless ? new Text.Only(Medium.PAGE, reason) : reason));
        });
        return Block.section(
                id, title, Block.table(lines.onTerminal(result.request().examples()), "File and reason"));
    }

    /** A case for each table. */
    private List<Case> cases() {
        List<Case> cases = new ArrayList<>();
        for (TableVerdict table : result.tables().isEmpty() ? List.of(whole) : result.tables()) {
            String name = table.path().isEmpty()
                    ? String.join(" and ", result.locations().list())
                    : table.path();
            cases.add(
                    table.complete()
                            ? new Case(
                                    name,
                                    table.differs() ? Outcome.FAILURE : Outcome.PASSED,
                                    "different",
                                    DataWords.headline(table, result.request()))
                            : new Case(
                                    name,
                                    Outcome.ERROR,
                                    "incomplete",
                                    DataWords.skipped(DataWords.unread(table).getFirst())));
        }
        return cases;
    }

    private int most(int usual) {
        return limited ? result.request().examples() : usual;
    }

    private static Text signed(TableVerdict table, Text text) {
        return new Text.Signed(state(table.complete(), table.differs()), table.complete(), text);
    }

    private static State state(boolean complete, boolean differs) {
        return !complete ? State.ERROR : differs ? State.DIFFERENT : State.SAME;
    }

    private static State state(Role only) {
        return only == Role.OLD ? State.MISSING : State.ADDED;
    }

    private static String onlyIn(Role side) {
        return "only in " + DataWords.name(side);
    }
}
