package octa.report.drift;

import static octa.report.drift.DriftAnswer.first;

import java.util.List;
import java.util.OptionalInt;
import java.util.StringJoiner;
import java.util.stream.Stream;
import octa.drift.model.Departure;
import octa.drift.model.DriftResult;
import octa.drift.model.Severity;
import octa.drift.model.Skipped;
import octa.drift.model.Variant;
import octa.error.Printable;
import octa.report.Output;
import octa.report.Style;
import octa.report.Style.Tone;
import octa.report.Words;
import octa.schema.Column;

/** A drift result for people, short enough to paste into a chat: the variants, the drift, the odd files and the skipped. */
final class DriftTable {
    private static final String INDENT = "  ";
    private static final int SEVERITY_COLUMNS = "compatible  ".length();
    private static final int FILES = 10;
    private static final int VARIANTS = 8;
    private static final int ENTRIES = 30;
    private static final int COLUMNS = 30;
    private static final int NAMES = 6;

    /** Stands for a space at which a line must not break. Printable text never holds it. */
    private static final char GLUE = '\0';

    private final DriftResult result;
    private final List<List<Departure>> entries;
    private final Output out;
    private final Style style;
    private final int files;

    /** The {@code --limit} that was given, or 0. It also raises the caps on variants, changes and columns. */
    private final int asked;

    private boolean cut;

    DriftTable(DriftResult result, OptionalInt limit, Output out, Style style) {
        this.result = result;
        this.entries = DriftWords.byVariant(result);
        this.out = out;
        this.style = style;
        this.asked = limit.isPresent() ? DriftAnswer.cap(limit.getAsInt()) : 0;
        this.files = limit.isPresent() ? asked : FILES;
    }

    void print() {
        verdict();
        variants();
        drift();
        oddFiles();
        skipped();
        note(DriftWords.advice(result));
        note(cut ? "--limit 0 shows everything." : "");
    }

    private void verdict() {
        Tone tone = result.hasDrift()
                ? tone(result.drift().getFirst().severity())
                : result.complete() ? Tone.GOOD : Tone.CAUTION;
        String mark = result.hasDrift() ? "✗ " : result.complete() ? "✓ " : "! ";
        out.line(style.paint(tone, mark + DriftWords.headline(result)));
        out.line(INDENT + DriftWords.qualifiedVerdict(result) + ": "
                + style.paint(Tone.FAINT, Printable.of(result.location())));
        if (result.baseline() != null) {
            out.line(INDENT + "Baseline: " + style.paint(Tone.FAINT, Printable.of(result.baseline())));
        }
    }

    private void variants() {
        if (result.variants().isEmpty()) {
            return;
        }
        out.line("");
        List<Variant> shown = first(Math.max(VARIANTS, asked), result.variants());
        int names = DriftWords.variantName(shown.size() - 1).length();
        int counts = Words.count(shown.getFirst().files().size(), "file").length();
        for (int i = 0; i < shown.size(); i++) {
            String name = style.paint(Tone.STRONG, Style.pad(DriftWords.variantName(i), names));
            String count = Style.pad(Words.count(shown.get(i).files().size(), "file"), counts);
            hang(
                    INDENT + name + "  " + count + "  ",
                    INDENT.length() + names + counts + 4,
                    i == 0 ? columns(shown.getFirst()) : differences(i));
        }
        more(result.variants().size() - shown.size(), "variant", INDENT);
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
        return (result.baseline() == null ? "differs in " : "differs from the baseline in ")
                + (names.size() > NAMES
                        ? String.join(", ", names.subList(0, NAMES)) + " and " + Words.number(names.size() - NAMES)
                                + " more"
                        : Words.and(names));
    }

    private void drift() {
        if (!result.hasDrift()) {
            return;
        }
        heading("Drift");
        List<Departure> shown = first(Math.max(ENTRIES, asked), result.drift());
        int room = (style.width() - SEVERITY_COLUMNS) / 3;
        int names = widest(shown.stream().map(Departure::column), room);
        int start = INDENT.length() + SEVERITY_COLUMNS + names + 2;
        for (Departure entry : shown) {
            String column = Printable.of(entry.column());
            String lead = INDENT
                    + style.paint(
                            tone(entry.severity()), Style.pad(entry.severity().id(), SEVERITY_COLUMNS))
                    + style.paint(Tone.STRONG, column);
            hang(lead + gap(column, names, start), start, DriftWords.change(entry));
            String evidence = DriftWords.evidence(entry);
            hang(
                    " ".repeat(start),
                    start,
                    (entry.fileCount() == 1 ? "in " : "in " + Words.count(entry.fileCount(), "file") + ", such as ")
                            + glued(entry.example())
                            + (evidence.isEmpty() ? "" : ", " + glued(evidence)));
        }
        more(result.drift().size() - shown.size(), "change", INDENT);
    }

    private void oddFiles() {
        boolean any = false;
        for (int i = 0; i < Math.min(entries.size(), Math.max(VARIANTS, asked)); i++) {
            if (entries.get(i).isEmpty()) {
                continue;
            }
            if (!any) {
                heading("Odd files");
                any = true;
            }
            Variant variant = result.variants().get(i);
            String name = DriftWords.variantName(i);
            String indent = " ".repeat(INDENT.length() + name.length() + 2);
            String period = DriftWords.period(variant);
            out.line(INDENT + style.paint(Tone.STRONG, name) + "  "
                    + style.paint(
                            Tone.FAINT,
                            Words.count(variant.files().size(), "file")
                                    + (period.isEmpty() ? "" : ", modified " + period + " UTC")));
            first(files, variant.files()).forEach(file -> out.line(indent + Printable.of(file)));
            more(variant.files().size() - files, "file", indent);
        }
    }

    private void skipped() {
        if (result.skipped().isEmpty()) {
            return;
        }
        heading("Skipped");
        List<Skipped> shown = result.skipped(files);
        int names = widest(shown.stream().map(Skipped::file), style.width() / 2);
        int start = INDENT.length() + names + 2;
        for (Skipped file : shown) {
            String name = Printable.of(file.file());
            hang(
                    INDENT + (file.harmless() ? name : style.paint(Tone.CAUTION, name)) + gap(name, names, start),
                    start,
                    file.reason());
        }
        more(result.skipped().size() - shown.size(), "file", INDENT);
    }

    private void heading(String title) {
        out.line("\n" + style.paint(Tone.STRONG, title));
    }

    private void note(String text) {
        if (!text.isEmpty()) {
            out.line("");
            style.wrap(text, 0).forEach(line -> out.line(style.paint(Tone.FAINT, line)));
        }
    }

    private void more(int count, String noun, String indent) {
        if (count > 0) {
            out.line(indent + style.paint(Tone.FAINT, "and " + Words.count(count, "more " + noun)));
            cut = true;
        }
    }

    /** Writes {@code lead}, which ends at the column {@code start}, and then the text wrapped to that column. */
    private void hang(String lead, int start, String text) {
        out.line(lead
                + String.join("\n" + " ".repeat(start), style.wrap(text, start)).replace(GLUE, ' '));
    }

    /** The padding after a name. A long name is never cut; the text after it starts on the next line. */
    private static String gap(String name, int columns, int start) {
        int spare = columns - Style.columnsOf(name);
        return spare < 0 ? "\n" + " ".repeat(start) : " ".repeat(spare + 2);
    }

    private static int widest(Stream<String> names, int room) {
        return names.map(Printable::of)
                .mapToInt(Style::columnsOf)
                .filter(columns -> columns <= room)
                .max()
                .orElse(0);
    }

    private static String glued(String text) {
        return Printable.of(text).replace(' ', GLUE);
    }

    private static Tone tone(Severity severity) {
        return switch (severity) {
            case BREAKING -> Tone.BAD;
            case COMPATIBLE -> Tone.CAUTION;
            case COSMETIC -> Tone.NOTE;
        };
    }
}
