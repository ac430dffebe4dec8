package octa.report.drift;

import static octa.report.Budget.first;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import octa.drift.model.Departure;
import octa.drift.model.DriftResult;
import octa.drift.model.TableDrift;
import octa.report.Words;
import octa.report.document.Block;
import octa.report.document.Block.Share;
import octa.report.document.Document;
import octa.report.document.Document.Case;
import octa.report.document.Document.Outcome;
import octa.report.document.Items;
import octa.report.document.State;
import octa.report.document.Text;

/** A drift result as a document: the verdict, each table's drift, and the skipped files. */
final class DriftDocument {
    private static final int FILES = 10;
    private static final int TABLES = 30;
    private static final int DETAILED_ON_TERMINAL = 5;
    private static final int DETAILED_ON_PAGE = 50;
    private static final int SKIPPED_ON_PAGE = 1000;
    private static final int SHARES = 8;

    private final DriftResult result;
    private final TableDrift whole;
    private final TableDetails.Caps caps;

    DriftDocument(DriftResult result, OptionalInt limit) {
        this.result = result;
        this.whole = result.whole();
        int cap = DriftAnswer.cap(limit.orElse(0));
        this.caps = new TableDetails.Caps(limit.isPresent() ? cap : FILES, cap, limit.isPresent() ? cap : 0);
    }

    Document document() {
        var verdict = new Document.Verdict(
                state(whole),
                whole.complete(),
                DriftVerdict.verdict(whole),
                signed(whole, Text.of(DriftVerdict.headline(result))),
                DriftVerdict.headline(result) + "."
                        + (whole.complete()
                                ? ""
                                : " Not everything could be read, so there may be drift that is not shown."),
                DriftVerdict.limits(result));
        List<Block> body = new ArrayList<>(
                result.tables() == null ? new TableDetails(result, whole, "", caps).blocks() : tables());
        body.add(Block.onTerminal(() -> skipped(caps.filesOnTerminal())));
        body.add(Block.onPage(() -> skipped(Math.min(caps.filesOnPage(), SKIPPED_ON_PAGE))));
        body.add(Block.onTerminal(() -> new Block.Note(DriftWords.advice(whole))));
        var suite = new Document.Suite(
                "schema drift in " + result.location(), DriftVerdict.summary(result), result.fails(), this::cases);
        return new Document(verdict, result.scope().common(), facts(), body, whole.warnings(), suite);
    }

    private List<Block> facts() {
        String log = DriftVerdict.log(whole);
        String baseline = result.scope().baseline();
        String counts = (log.isEmpty() ? "" : log + " · ") + Words.count(whole.fileCount(), "file") + " read"
                + (whole.skipped().isEmpty()
                        ? ""
                        : ", " + Words.number(whole.skipped().size()) + " skipped");
        List<Block.Place> places = new ArrayList<>(List.of(new Block.Place("Folder", result.location(), counts)));
        List<Text> lines = new ArrayList<>();
        lines.add(Text.join(Text.of(DriftVerdict.qualified(whole) + ": "), Text.faint(result.location())));
        if (!log.isEmpty()) {
            lines.add(Text.of(log));
        }
        if (baseline != null) {
            places.add(new Block.Place("Baseline", baseline, ""));
            lines.add(Text.join(Text.of("Baseline: "), Text.faint(baseline)));
        }
        return List.of(
                Block.onTerminal(() -> new Block.Series(Items.of("line", lines, Block.Fact::new))),
                Block.onPage(() -> new Block.Places(places)),
                Block.onPage(() -> new Block.Bar(result.tables() == null ? variantShares() : tableShares())));
    }

    /** A line for each table, and then a section for each that drifts. */
    private List<Block> tables() {
        List<TableDrift> worstFirst = result.tablesWorstFirst();
        List<TableDrift> drifting =
                worstFirst.stream().filter(TableDrift::hasDrift).toList();
        Map<String, String> ids = new LinkedHashMap<>();
        drifting.forEach(table -> ids.put(table.path(), "t" + ids.size()));
        Set<String> linked = Set.copyOf(first(DETAILED_ON_PAGE, List.copyOf(ids.keySet())));
        Items<List<Text>> lines = Items.of("table", worstFirst, table -> {
            Text name = Text.name(table.path());
            return List.of(
                    signed(
                            table,
                            linked.contains(table.path())
                                    ? new Text.Link(ids.getOrDefault(table.path(), ""), name)
                                    : name),
                    Text.of(DriftVerdict.qualified(table) + ": " + DriftVerdict.counts(table)
                            + (table.log() == null ? "" : " (" + DriftVerdict.log(table) + ")")));
        });
        Items<Block> details = Items.of("drifting table", drifting, table -> {
            String id = ids.getOrDefault(table.path(), "");
            Text title = Text.join(
                    Text.name(table.path()), Text.of(": " + DriftVerdict.headline(table, result.baseline() != null)));
            return new Block.Section(
                    id, signed(table, title), new TableDetails(result, table, id + "-", caps).blocks());
        });
        return List.of(
                Block.section(
                        "tables", "Tables", Block.table(lines.onTerminal(caps.atLeast(TABLES)), "Table", "Verdict")),
                new Block.Series(
                        details.onTerminal(caps.atLeast(DETAILED_ON_TERMINAL)).onPage(DETAILED_ON_PAGE)));
    }

    private Block skipped(int most) {
        Items<List<Text>> rows = Items.of(
                "file",
                whole.skipped(most),
                file -> List.of(
                        Text.name(file.file()),
                        file.harmless()
                                ? Text.of(file.reason())
                                : Text.join(new Text.Tag(State.ERROR, "unread:"), Text.of(" " + file.reason()))));
        return Block.section(
                "skipped", "Skipped", Block.table(rows.outOf(whole.skipped().size()), "File", "Reason"));
    }

    /** A case for each change, unread file and healthy table. A change that is milder than {@code --fail-on} passes. */
    private List<Case> cases() {
        List<Case> cases = new ArrayList<>();
        for (TableDrift table : result.tablesWorstFirst()) {
            String prefix = result.tables() == null ? "" : table.path() + ": ";
            for (Departure entry : first(caps.filesOnPage(), table.drift())) {
                String change = entry.column() + ": " + DriftWords.change(entry);
                cases.add(new Case(
                        prefix + change,
                        result.scope().fails(entry) ? Outcome.FAILURE : Outcome.PASSED,
                        entry.kind().id(),
                        entry.severity().id() + ": " + change + ", " + DriftWords.where(entry)));
            }
            first(caps.filesOnPage(), table.unread())
                    .forEach(file -> cases.add(new Case(file.file(), Outcome.ERROR, file.code(), file.reason())));
            if (result.tables() != null && table.complete() && !table.hasDrift()) {
                cases.add(new Case(prefix + "no drift", Outcome.PASSED, "", ""));
            }
        }
        return cases;
    }

    private List<Share> tableShares() {
        Map<State, Integer> counts = new LinkedHashMap<>();
        result.tablesWorstFirst().forEach(table -> counts.merge(state(table), 1, Integer::sum));
        List<Share> shares = new ArrayList<>();
        counts.forEach((state, count) -> shares.add(share(state, count, Words.count(count, "table"))));
        return shares;
    }

    /** Files with breaking drift of their own, as in partitions, are a share apart from the rest of their variant. */
    private List<Share> variantShares() {
        List<List<Departure>> entries = DriftWords.byVariant(whole);
        Set<String> odd = Set.copyOf(DriftWords.oddSingleFiles(whole));
        List<Share> shares = new ArrayList<>();
        int rest = whole.fileCount();
        for (int i = 0; i < Math.min(entries.size(), SHARES); i++) {
            List<String> files = whole.variants().get(i).files();
            State state = state(entries.get(i));
            long apart = state == State.BREAKING
                    ? 0
                    : files.stream().filter(odd::contains).count();
            String name = DriftWords.variantName(i) + ": ";
            shares.add(share(state, files.size() - apart, name + Words.count(files.size() - apart, "file")));
            shares.add(share(State.BREAKING, apart, name + Words.count(apart, "file")));
            rest -= files.size();
        }
        List<Departure> ofTheRest = whole.drift().stream()
                .filter(entry -> entry.variants().stream().anyMatch(i -> i >= SHARES))
                .toList();
        shares.add(new Share(
                state(ofTheRest),
                rest,
                Words.count(entries.size() - SHARES, "more variant") + ": " + Words.count(rest, "file")));
        return shares;
    }

    private static Share share(State state, long size, String what) {
        return new Share(
                state,
                size,
                what + ", " + (state == State.SAME ? "as expected" : state == State.ERROR ? "incomplete" : state.id()));
    }

    private static Text signed(TableDrift table, Text text) {
        return new Text.Signed(state(table), table.complete(), text);
    }

    private static State state(TableDrift table) {
        return table.hasDrift() || table.complete() ? state(table.drift()) : State.ERROR;
    }

    private static State state(List<Departure> worstFirst) {
        return worstFirst.isEmpty()
                ? State.SAME
                : DriftWords.state(worstFirst.getFirst().severity());
    }
}
