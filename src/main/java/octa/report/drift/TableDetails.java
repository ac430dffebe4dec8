package octa.report.drift;

import static octa.report.Budget.first;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import octa.drift.model.Departure;
import octa.drift.model.DriftResult;
import octa.drift.model.ScannedFile;
import octa.drift.model.Severity;
import octa.drift.model.TableDrift;
import octa.drift.model.Variant;
import octa.report.Words;
import octa.report.document.Block;
import octa.report.document.Block.Head;
import octa.report.document.Items;
import octa.report.document.Medium;
import octa.report.document.ShownValues;
import octa.report.document.Text;

/** The part of a drift document that is about one table: its variants, its changes and its files. */
final class TableDetails {
    /** {@code asked} is the {@code --limit} that was given, or 0. It raises a terminal's caps on the other lists. */
    record Caps(int filesOnTerminal, int filesOnPage, int asked) {
        int atLeast(int usual) {
            return Math.max(usual, asked);
        }
    }

    private static final int VARIANTS = 8;
    private static final int CHANGES = 30;
    private static final int COLUMNS = 30;
    private static final int NAMES = 6;
    private static final int OPEN_LISTS = 4;

    /** A longer column is a wide struct, at whose spaces a line may break. */
    private static final int LONGEST_UNBROKEN = 80;

    /** A change to more files than this links to its variants' lists, so that the page does not repeat them. */
    private static final int FILES_IN_PLACE = 100;

    private final DriftResult result;
    private final TableDrift table;
    private final String anchor;
    private final Caps caps;
    private final List<List<Departure>> entries;
    private final Map<Integer, Optional<ScannedFile>> oldestOfVariant = new HashMap<>();

    /** {@code anchor} starts each id on the page. */
    TableDetails(DriftResult result, TableDrift table, String anchor, Caps caps) {
        this.result = result;
        this.table = table;
        this.anchor = anchor;
        this.caps = caps;
        this.entries = DriftWords.byVariant(table);
    }

    List<Block> blocks() {
        String reference =
                result.baseline() != null ? "Baseline" : table.log() != null && table.hasDrift() ? "Table" : "";
        return List.of(
                Block.onTerminal(this::variants),
                Block.section(
                        anchor + "drift",
                        "Drift",
                        changes(),
                        Block.onPage(() -> new Block.Note(DriftWords.advice(table)))),
                Block.onTerminal(this::oddFiles),
                Block.onPage(() -> DriftGrid.of(anchor + "grid", table, reference, result.rules(), entries)),
                Block.onPage(this::allFiles));
    }

    private Block variants() {
        Items<List<Text>> rows = Items.of(
                "variant",
                IntStream.range(0, entries.size()).boxed().toList(),
                i -> List.of(
                        new Text.Strong(Text.of(DriftWords.variantName(i))),
                        Text.of(Words.count(table.variants().get(i).files().size(), "file")),
                        i == 0 ? columns(table.variants().getFirst()) : differences(i)));
        return Block.table(rows.onTerminal(caps.atLeast(VARIANTS)), "Variant", "Files", "Columns");
    }

    private Text columns(Variant variant) {
        List<Text> all = variant.schema().columns().stream()
                .map(Object::toString)
                .map(column -> column.length() > LONGEST_UNBROKEN ? Text.of(column) : Text.name(column))
                .toList();
        return all.isEmpty() ? Text.of("no columns") : some(all, caps.atLeast(COLUMNS));
    }

    private Text differences(int variant) {
        List<Text> names = entries.get(variant).stream()
                .map(entry -> entry.kind() == Departure.Kind.ORDER
                        ? Text.of("the order of columns")
                        : Text.name(entry.column()))
                .distinct()
                .toList();
        if (names.isEmpty()) {
            return Text.of("as expected");
        }
        Text list = names.size() == 1 || names.size() > NAMES
                ? some(names, NAMES)
                : Text.join(Text.join(", ", first(names.size() - 1, names)), Text.of(" and "), names.getLast());
        return Text.join(Text.of(result.baseline() != null ? "differs from the baseline in " : "differs in "), list);
    }

    private static Text some(List<Text> all, int most) {
        return Text.join(
                Text.join(", ", first(most, all)),
                Text.of(all.size() > most ? " and " + Words.number(all.size() - most) + " more" : ""));
    }

    private Block changes() {
        var names =
                new ShownValues(table.drift().stream().map(Departure::column).toList());
        Items<List<Text>> rows = Items.of("change", table.drift(), entry -> {
            String evidence = DriftWords.evidence(entry);
            Text where = Text.join(
                    new Text.Break(),
                    Text.of(DriftWords.lead(entry)),
                    Text.name(entry.example()),
                    evidence.isEmpty() ? Text.of("") : Text.join(Text.of(", "), Text.name(evidence)));
            return List.of(
                    new Text.Tag(
                            DriftWords.state(entry.severity()), entry.severity().id()),
                    new Text.Strong(names.showWhole(entry.column())),
                    Text.join(change(entry), new Text.Only(Medium.TERMINAL, where)),
                    files(entry),
                    firstSeen(entry),
                    Text.join(
                            Text.name(entry.example()),
                            Text.faint(
                                    " " + evidence + (entry.shown().amongExpected() ? " makes most files text" : ""))));
        });
        List<Head> heads = List.of(
                Head.of("Severity", Severity.COMPATIBLE.id().length()),
                Head.of("Column"),
                Head.of("Change"),
                Head.onPage("Files"),
                Head.onPage("First seen"),
                Head.onPage("Example"));
        return new Block.Table(heads, rows.onTerminal(caps.atLeast(CHANGES)), Block.Layout.PLAIN);
    }

    private static Text change(Departure entry) {
        return switch (entry.kind()) {
            case TYPE -> Text.change(entry.expected(), entry.found());
            case CASE, RENAMED ->
                Text.join(
                        Text.of(entry.kind() == Departure.Kind.CASE ? "spelled " : "renamed to "),
                        Text.change(entry.expected(), entry.found()).newer());
            default -> Text.of(DriftWords.change(entry));
        };
    }

    private Text files(Departure entry) {
        String count = Words.count(entry.fileCount(), "file");
        List<String> files = entry.extent().files();
        if (files == null && entry.fileCount() > FILES_IN_PLACE) {
            List<Text> links = entry.variants().stream()
                    .map(DriftWords::variantName)
                    .<Text>map(name -> new Text.Link(anchor + "variant-" + name, Text.of(name)))
                    .toList();
            return Text.join(Text.of(count + ", in "), Text.join(" ", links));
        }
        return new Text.Folded(
                count,
                names(
                        files != null
                                ? files
                                : members(entry).map(ScannedFile::name).sorted().toList()));
    }

    /** The oldest file that has the change, and its time. The example is the first by its path, which may be another. */
    private Text firstSeen(Departure entry) {
        Instant since = entry.extent().firstModified();
        if (since == null) {
            return Text.of("");
        }
        List<String> files = entry.extent().files();
        Set<String> affected = Set.copyOf(files == null ? List.of() : files);
        Stream<ScannedFile> candidates = files != null
                ? members(entry).filter(file -> affected.contains(file.name()))
                : entry.variants().stream().flatMap(i -> oldestOfVariant.computeIfAbsent(i, this::oldest).stream());
        return Text.join(
                Text.of(DriftWords.minute(since) + " UTC"),
                new Text.Break(),
                Text.name(firstAt(since, candidates).map(ScannedFile::name).orElse("")));
    }

    private Optional<ScannedFile> oldest(int index) {
        Variant variant = table.variants().get(index);
        return Optional.ofNullable(variant.firstModified()).flatMap(time -> firstAt(time, variant.members().stream()));
    }

    private static Optional<ScannedFile> firstAt(Instant time, Stream<ScannedFile> files) {
        return files.filter(file -> file.entry().modified().equals(Optional.of(time)))
                .min(ScannedFile.PATH_ORDER);
    }

    private Stream<ScannedFile> members(Departure entry) {
        return entry.variants().stream().flatMap(i -> table.variants().get(i).members().stream());
    }

    private Block oddFiles() {
        List<Integer> odd = DriftWords.worstFirst(entries).stream()
                .filter(i -> !entries.get(i).isEmpty())
                .toList();
        List<Integer> shown =
                first(caps.atLeast(VARIANTS), odd).stream().sorted().toList();
        List<String> single = DriftWords.oddSingleFiles(table);
        List<String> kinds = table.drift().stream()
                .map(Departure::kind)
                .filter(kind -> !kind.isOfVariants())
                .distinct()
                .map(Departure.Kind::id)
                .toList();
        String note = Words.count(single.size(), "file") + " with drift in " + String.join(" or ", kinds);
        return Block.section(
                anchor + "odd",
                "Odd files",
                new Block.Series(
                        Items.of("variant", shown, i -> filesOf(i, "", true)).outOf(odd.size())),
                new Block.Names(anchor + "single", "-", note, names(single), true));
    }

    private Block allFiles() {
        List<Block> lists = new ArrayList<>();
        for (int i : DriftWords.worstFirst(entries)) {
            lists.add(filesOf(
                    i,
                    DriftWords.format(table.variants().get(i)),
                    !entries.get(i).isEmpty() && lists.size() < OPEN_LISTS));
        }
        return new Block.Section(anchor + "files", Text.of("Files"), lists);
    }

    private Block filesOf(int index, String format, boolean open) {
        Variant variant = table.variants().get(index);
        String name = DriftWords.variantName(index);
        String period = DriftWords.period(variant);
        String note = Words.count(variant.files().size(), "file")
                + (period.isEmpty() ? "" : ", modified " + period + " UTC")
                + (format.isEmpty() ? "" : " · " + format);
        return new Block.Names(anchor + "variant-" + name, name, note, names(variant.files()), open);
    }

    private Items<String> names(List<String> files) {
        return Items.of("file", files, name -> name)
                .onTerminal(caps.filesOnTerminal())
                .onPage(caps.filesOnPage());
    }
}
