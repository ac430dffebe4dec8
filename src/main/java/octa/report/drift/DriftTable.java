package octa.report.drift;

import static octa.report.drift.Lines.INDENT;
import static octa.report.drift.PayloadCaps.first;

import java.util.List;
import java.util.OptionalInt;
import octa.drift.model.DriftResult;
import octa.drift.model.TableDrift;
import octa.error.Printable;
import octa.report.Output;
import octa.report.Style;
import octa.report.Style.Tone;
import octa.table.Skipped;

/** A drift result for people, short enough to paste into a chat: the verdict, each table's drift, and the skipped. */
final class DriftTable {
    private static final int FILES = 10;
    private static final int TABLES = 30;
    private static final int DETAILED_TABLES = 5;

    private final DriftResult result;
    private final Lines lines;
    private final Style style;
    private final int files;

    /** The {@code --limit} that was given, or 0. It also raises the caps on tables, variants, changes and columns. */
    private final int asked;

    DriftTable(DriftResult result, OptionalInt limit, Output out, Style style) {
        this.result = result;
        this.lines = new Lines(out, style);
        this.style = style;
        this.asked = limit.isPresent() ? DriftAnswer.cap(limit.getAsInt()) : 0;
        this.files = limit.isPresent() ? asked : FILES;
    }

    void print() {
        verdict();
        if (result.tables() == null) {
            details(result.whole());
        } else {
            tables(result.tablesWorstFirst());
        }
        skipped();
        lines.note(DriftWords.advice(result.whole()));
        lines.note(lines.wasCut() ? "--limit 0 shows everything." : "");
    }

    private void verdict() {
        TableDrift whole = result.whole();
        lines.line(marked(whole, DriftVerdict.headline(result)));
        lines.line(INDENT + DriftVerdict.qualified(whole) + ": "
                + style.paint(Tone.FAINT, Printable.of(result.location())));
        if (whole.log() != null) {
            lines.line(INDENT + DriftVerdict.log(whole));
        }
        if (result.scope().baseline() != null) {
            lines.line(INDENT + "Baseline: "
                    + style.paint(Tone.FAINT, Printable.of(result.scope().baseline())));
        }
        String limits = DriftVerdict.limits(result);
        if (!limits.isEmpty()) {
            String lead = INDENT + "Scope: ";
            lines.hang(lead, lead.length(), limits);
        }
    }

    private void tables(List<TableDrift> worstFirst) {
        List<TableDrift> shown = first(Math.max(TABLES, asked), worstFirst);
        int names = Lines.widest(shown.stream().map(TableDrift::path), style.width() / 2);
        int start = INDENT.length() + "✗ ".length() + names + 2;
        lines.line("");
        for (TableDrift table : shown) {
            String path = Printable.of(table.path());
            lines.hang(
                    INDENT + marked(table, path) + Lines.gap(path, names, start),
                    start,
                    DriftVerdict.qualified(table) + ": " + DriftVerdict.counts(table)
                            + (table.log() == null ? "" : " (" + DriftVerdict.log(table) + ")"));
        }
        lines.more(worstFirst.size() - shown.size(), "table", INDENT);
        List<TableDrift> drifting =
                worstFirst.stream().filter(TableDrift::hasDrift).toList();
        int detailed = Math.max(DETAILED_TABLES, asked);
        for (TableDrift table : first(detailed, drifting)) {
            lines.line("\n"
                    + marked(
                            table,
                            Printable.of(table.path()) + ": "
                                    + DriftVerdict.headline(table, result.baseline() != null)));
            details(table);
        }
        lines.more(drifting.size() - detailed, "drifting table", "\n");
    }

    private void details(TableDrift table) {
        new DriftDetails(table, result.baseline() != null, files, asked, lines, style).print();
    }

    private void skipped() {
        TableDrift whole = result.whole();
        if (whole.skipped().isEmpty()) {
            return;
        }
        lines.heading("Skipped");
        List<Skipped> shown = whole.skipped(files);
        int names = Lines.widest(shown.stream().map(Skipped::file), style.width() / 2);
        int start = INDENT.length() + names + 2;
        for (Skipped file : shown) {
            String name = Printable.of(file.file());
            lines.hang(
                    INDENT + (file.harmless() ? name : style.paint(Tone.CAUTION, name)) + Lines.gap(name, names, start),
                    start,
                    file.reason());
        }
        lines.more(whole.skipped().size() - shown.size(), "file", INDENT);
    }

    private String marked(TableDrift table, String text) {
        if (table.hasDrift()) {
            return style.paint(DriftDetails.tone(table.drift().getFirst().severity()), "✗ " + text);
        }
        return table.complete() ? style.paint(Tone.GOOD, "✓ " + text) : style.paint(Tone.CAUTION, "! " + text);
    }
}
