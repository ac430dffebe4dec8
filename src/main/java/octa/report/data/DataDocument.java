package octa.report.data;

import static octa.report.Budget.first;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import octa.data.model.Both;
import octa.data.model.DataRequest;
import octa.data.model.DataResult;
import octa.data.model.ExampleRow;
import octa.data.model.Role;
import octa.data.model.RowDifferences;
import octa.data.model.SideRead;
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
import org.jspecify.annotations.Nullable;

/** A comparison of data as a document: the verdict, and then each table's columns and rows that differ. */
final class DataDocument {
    private static final int EXAMPLES = 10;
    private static final int EXAMPLES_OF_EACH_TABLE = 3;

    /** Values that would read alike are told apart among so many rows, up to this length. */
    private static final int COMPARED_BY_EYE = 100;

    private static final int LONGEST_COMPARED = 100_000;
    private static final int DETAILED_ON_TERMINAL = 10;
    private static final int DETAILED_ON_PAGE = 50;

    private final DataResult result;
    private final TableVerdict whole;
    private final int most;
    private final DataAdvice advice;

    /** Whether {@code --limit} was given. It then replaces the short lists of a terminal. */
    private final boolean limited;

    /** A table shows at most so many examples. */
    DataDocument(DataResult result, int most, boolean limited, DataAdvice advice) {
        this.result = result;
        this.whole = result.whole();
        this.most = most;
        this.advice = advice;
        this.limited = limited;
    }

    Document document() {
        State state = state(result.complete(), result.differs());
        String title = DataWords.headline(result);
        List<String> key = whole.rules().key();
        boolean oneKey =
                result.tables().stream().allMatch(table -> table.rules().key().equals(key));
        var verdict = new Document.Verdict(
                state,
                result.complete(),
                title,
                new Text.Signed(state, result.complete(), Text.of(title)),
                "Rows were matched "
                        + (!oneKey
                                ? "as each table's rules say"
                                : key.isEmpty() ? "as wholes" : "by " + DataWords.names(key))
                        + ". Their order, the order of the columns, and the files' names and formats do not count.",
                DataWords.limits(result));
        List<Block> body = new ArrayList<>(result.tables().isEmpty() ? details(whole, "", EXAMPLES) : tables());
        body.add(skipped("skipped", "Not compared", false));
        body.add(skipped("not-tables", "Left out", true));
        body.addAll(result.tables().isEmpty() ? advice.of(whole) : List.of());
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
                                Words.count(whole.rowCounts().get(side), "row")
                                        + read(whole.read().get(side))))
                        .list()),
                new Block.Bar(List.of(
                        share(State.SAME, compared ? equal : 0, "equal"),
                        share(State.DIFFERENT, rows.changed(), "changed"),
                        share(State.MISSING, rows.onlyIn().older(), onlyIn(Role.OLD)),
                        share(State.ADDED, rows.onlyIn().newer(), onlyIn(Role.NEW)))));
    }

    private static String read(SideRead read) {
        return (read.version() == null ? "" : " at version " + read.version())
                + (read.snapshot() == null ? "" : " (snapshot " + read.snapshot() + ")")
                + (read.files() == 0
                        ? ""
                        : " in " + Words.count(read.files(), "file") + " of " + Words.size(read.bytes()));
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
                .filter(table -> !table.rows().examples(1).isEmpty() || new ColumnBlocks(table, "", 0).hasDifferences())
                .toList();
        Map<String, String> ids = new HashMap<>();
        detailed.forEach(table -> ids.put(table.path(), "t" + ids.size()));
        Set<String> linked = first(DETAILED_ON_PAGE, detailed).stream()
                .map(TableVerdict::path)
                .collect(Collectors.toSet());
        Items<List<Text>> lines = Items.of("table", oddFirst, table -> {
            Text name = Text.name(table.path());
            return List.of(
                    signed(
                            table,
                            linked.contains(table.path())
                                    ? new Text.Link(ids.getOrDefault(table.path(), ""), name)
                                    : name),
                    Text.join(Text.of(DataWords.headline(table)), Text.faint(ownRules(table))));
        });
        Items<Block> sections = Items.of("differing table", detailed, table -> {
            String id = ids.getOrDefault(table.path(), "");
            Text title = Text.join(Text.name(table.path()), Text.of(": " + DataWords.headline(table)));
            List<Block> blocks = new ArrayList<>(details(table, id + "-", EXAMPLES_OF_EACH_TABLE));
            blocks.addAll(advice.of(table));
            return new Block.Section(id, signed(table, title), blocks);
        });
        return List.of(
                Block.section("tables", "Tables", Block.table(lines.onTerminal(most), "Table", "Verdict")),
                new Block.Series(sections.onTerminal(most(DETAILED_ON_TERMINAL)).onPage(DETAILED_ON_PAGE)));
    }

    /** What the rules say of this table alone. */
    private String ownRules(TableVerdict table) {
        List<String> words = RuleWords.of(table.rules());
        words.removeAll(RuleWords.of(whole.rules()));
        return words.isEmpty() ? "" : " (" + String.join("; ", words) + ")";
    }

    private List<Block> details(TableVerdict table, String anchor, int examplesOnTerminal) {
        List<Block> blocks = new ArrayList<>(new ColumnBlocks(table, anchor, most(EXAMPLES)).blocks());
        // Each medium has its own share of the examples, so that its few show every kind of difference.
        blocks.add(Block.section(
                anchor + "rows",
                "Rows",
                Block.onTerminal(() -> examples(table, most(examplesOnTerminal))),
                Block.onPage(() -> examples(
                        table,
                        Math.min(
                                most, result.tables().isEmpty() ? DataReport.ROWS_ON_A_PAGE : DataRequest.EXAMPLES)))));
        return blocks;
    }

    private static Block examples(TableVerdict table, int count) {
        List<ExampleRow> rows = table.rows().examples(count);
        List<ExampleRow> nearby = first(COMPARED_BY_EYE, rows);
        Map<String, List<@Nullable String>> cells = new HashMap<>();
        for (ExampleRow row : nearby) {
            row.values()
                    .forEach((column, value) -> cells.computeIfAbsent(column, _ -> new ArrayList<>())
                            .add(value != null && value.length() > LONGEST_COMPARED ? null : value));
        }
        Map<String, ShownValues> byColumn = new HashMap<>();
        Function<String, ShownValues> values =
                column -> byColumn.computeIfAbsent(column, _ -> new ShownValues(cells.getOrDefault(column, List.of())));
        return new Block.Examples(Items.of("row", rows, row -> example(row, table, values))
                .outOf(table.rows().count()));
    }

    /** A changed row shows its key and its changes. One that only one side has shows its values, the key's first. */
    private static Example example(ExampleRow row, TableVerdict table, Function<String, ShownValues> values) {
        RowDifferences rows = table.rows();
        List<String> key =
                row.values().keySet().stream().limit(table.rules().key().size()).toList();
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
                .filter(part -> part.harmless() == harmless && !DataWords.isOnlyDoubt(result, part))
                .toList();
        Items<List<Text>> lines = Items.of("file", parts, part -> {
            Text reason = Text.of((DataWords.subject(part).isEmpty() ? "" : ": ") + part.reason());
            return List.of(Text.join(
                    Text.name(DataWords.subject(part)), harmless ? new Text.Only(Medium.PAGE, reason) : reason));
        });
        return Block.section(id, title, Block.table(lines.onTerminal(most), "File and reason"));
    }

    /** A case for each table. */
    private List<Case> cases() {
        List<Case> cases = new ArrayList<>();
        for (TableVerdict table : result.each()) {
            String name = table.path().isEmpty()
                    ? String.join(" and ", result.locations().list())
                    : table.path();
            cases.add(
                    table.complete()
                            ? new Case(
                                    name,
                                    table.differs() ? Outcome.FAILURE : Outcome.PASSED,
                                    "different",
                                    DataWords.headline(table))
                            : new Case(
                                    name,
                                    Outcome.ERROR,
                                    "incomplete",
                                    DataWords.skipped(DataWords.unread(table).getFirst())));
        }
        return cases;
    }

    private int most(int usual) {
        return limited ? most : usual;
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
