package octa.report.drift;

import static octa.report.drift.Lines.INDENT;
import static octa.report.drift.Lines.glued;
import static octa.report.drift.PayloadCaps.first;

import java.util.List;
import java.util.StringJoiner;
import octa.drift.model.Departure;
import octa.drift.model.Severity;
import octa.drift.model.TableDrift;
import octa.drift.model.Variant;
import octa.error.Printable;
import octa.report.Style;
import octa.report.Style.Tone;
import octa.report.Words;
import octa.schema.Column;

/** The part of {@link DriftTable} that is about one table: its variants, its drift and its odd files. */
final class DriftDetails {
    private static final int SEVERITY_COLUMNS = "compatible  ".length();
    private static final int VARIANTS = 8;
    private static final int ENTRIES = 30;
    private static final int COLUMNS = 30;
    private static final int NAMES = 6;

    private final TableDrift table;
    private final List<List<Departure>> entries;
    private final boolean baseline;
    private final int files;
    private final int asked;
    private final Lines lines;
    private final Style style;

    /** {@code files} caps each list of files, and {@code asked} raises the caps of the other lists. */
    DriftDetails(TableDrift table, boolean baseline, int files, int asked, Lines lines, Style style) {
        this.table = table;
        this.entries = DriftWords.byVariant(table);
        this.baseline = baseline;
        this.files = files;
        this.asked = asked;
        this.lines = lines;
        this.style = style;
    }

    void print() {
        if (!table.variants().isEmpty()) {
            variants();
        }
        if (table.hasDrift()) {
            drift();
            oddFiles();
        }
    }

    private void variants() {
        lines.line("");
        List<Variant> shown = first(Math.max(VARIANTS, asked), table.variants());
        int names = DriftWords.variantName(shown.size() - 1).length();
        int counts = Words.count(shown.getFirst().files().size(), "file").length();
        for (int i = 0; i < shown.size(); i++) {
            String name = style.paint(Tone.STRONG, Style.pad(DriftWords.variantName(i), names));
            String count = Style.pad(Words.count(shown.get(i).files().size(), "file"), counts);
            lines.hang(
                    INDENT + name + "  " + count + "  ",
                    INDENT.length() + names + counts + 4,
                    i == 0 ? columns(shown.getFirst()) : differences(i));
        }
        lines.more(table.variants().size() - shown.size(), "variant", INDENT);
    }

    private String columns(Variant variant) {
        List<Column> all = variant.schema().columns();
        List<Column> shown = first(Math.max(COLUMNS, asked), all);
        var text = new StringJoiner(", ").setEmptyValue("no columns");
        for (Column column : shown) {
            // A wide struct may break anywhere.
            text.add(
                    column.toString().length() > style.width() / 2 + COLUMNS
                            ? Printable.of(column.toString())
                            : glued(column.toString()));
        }
        return text + (shown.size() == all.size() ? "" : " and " + Words.number(all.size() - shown.size()) + " more");
    }

    private String differences(int variant) {
        List<String> names = entries.get(variant).stream()
                .map(entry -> entry.kind() == Departure.Kind.ORDER ? "the order of columns" : glued(entry.column()))
                .distinct()
                .toList();
        if (names.isEmpty()) {
            return "as expected";
        }
        return (baseline ? "differs from the baseline in " : "differs in ")
                + (names.size() > NAMES
                        ? String.join(", ", names.subList(0, NAMES)) + " and " + Words.number(names.size() - NAMES)
                                + " more"
                        : Words.and(names));
    }

    private void drift() {
        lines.heading("Drift");
        List<Departure> shown = first(Math.max(ENTRIES, asked), table.drift());
        int names = Lines.widest(shown.stream().map(Departure::column), (style.width() - SEVERITY_COLUMNS) / 3);
        int start = INDENT.length() + SEVERITY_COLUMNS + names + 2;
        for (Departure entry : shown) {
            String column = Printable.of(entry.column());
            String lead = INDENT
                    + style.paint(
                            tone(entry.severity()), Style.pad(entry.severity().id(), SEVERITY_COLUMNS))
                    + style.paint(Tone.STRONG, column);
            lines.hang(lead + Lines.gap(column, names, start), start, DriftWords.change(entry));
            lines.hang(" ".repeat(start), start, DriftWords.where(entry, Lines::glued));
        }
        lines.more(table.drift().size() - shown.size(), "change", INDENT);
    }

    private void oddFiles() {
        lines.heading("Odd files");
        List<Integer> odd = DriftWords.worstFirst(entries).stream()
                .filter(i -> !entries.get(i).isEmpty())
                .toList();
        List<Integer> shown = first(Math.max(VARIANTS, asked), odd);
        for (int i : shown.stream().sorted().toList()) {
            Variant variant = table.variants().get(i);
            String period = DriftWords.period(variant);
            list(DriftWords.variantName(i), variant.files(), period.isEmpty() ? "" : ", modified " + period + " UTC");
        }
        lines.more(odd.size() - shown.size(), "variant", INDENT);
        List<String> single = DriftWords.oddSingleFiles(table);
        if (!single.isEmpty()) {
            List<String> kinds = table.drift().stream()
                    .map(Departure::kind)
                    .filter(kind -> !kind.isOfVariants())
                    .distinct()
                    .map(Departure.Kind::id)
                    .toList();
            list("-", single, " with drift in " + String.join(" or ", kinds));
        }
    }

    private void list(String name, List<String> names, String note) {
        String indent = " ".repeat(INDENT.length() + name.length() + 2);
        lines.line(INDENT + style.paint(Tone.STRONG, name) + "  "
                + style.paint(Tone.FAINT, Words.count(names.size(), "file") + note));
        first(files, names).forEach(file -> lines.line(indent + Printable.of(file)));
        lines.more(names.size() - files, "file", indent);
    }

    static Tone tone(Severity severity) {
        return switch (severity) {
            case BREAKING -> Tone.BAD;
            case COMPATIBLE -> Tone.CAUTION;
            case COSMETIC -> Tone.NOTE;
        };
    }
}
