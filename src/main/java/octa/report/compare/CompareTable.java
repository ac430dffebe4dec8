package octa.report.compare;

import java.util.List;
import java.util.stream.Stream;
import octa.compare.model.Comparison;
import octa.compare.model.Row;
import octa.error.Printable;
import octa.report.Output;
import octa.report.ScopeWords;
import octa.report.Style;
import octa.report.Style.Tone;
import octa.report.Words;
import octa.run.Warning;

/** A comparison for people: the verdict and its scope, the folders, and each path that needs attention with its reason. */
final class CompareTable implements CompareReport {
    private static final String INDENT = "  ";
    private static final int WORD_COLUMNS = "different  ".length();

    /** With more lines than fit on a screen, the counts by subfolder tell the story better. */
    private static final int LINES_BEFORE_OVERVIEW = 20;

    private static final int SUBFOLDERS_SHOWN = 10;

    private final Output out;
    private final Style style;
    private final DataHint hint = new DataHint();
    private TableLines lines = new TableLines(List.of());

    CompareTable(Output out, Style style) {
        this.out = out;
        this.style = style;
    }

    @Override
    public void start(List<String> labels) {
        lines = new TableLines(labels);
    }

    @Override
    public void row(Row row) {
        lines.add(row);
        hint.add(row);
    }

    @Override
    public void finish(Comparison result, List<Warning> warnings) {
        if (result.extent().stop() != null && result.summary().rows().total() == 0) {
            // The one line on stderr says all that is known.
            return;
        }
        Tone tone = result.identical() ? Tone.GOOD : result.complete() ? Tone.BAD : Tone.CAUTION;
        String mark = result.identical() ? "✓ " : result.complete() ? "✗ " : "! ";
        out.line(style.paint(tone, mark + Printable.of(CompareWords.verdict(result))) + ": "
                + Printable.of(CompareWords.counts(result)));
        String limits = CompareWords.limits(result);
        if (!limits.isEmpty()) {
            note(Tone.CAUTION, "Scope: " + limits);
        }
        note(Tone.FAINT, ScopeWords.checked(result.scope().common()));
        out.line("");
        folders(result);
        paths(lines.all(result));
        if (lines.dropped() > 0) {
            note(Tone.CAUTION, "... and " + Words.count(lines.dropped(), "more row") + "; -f tsv lists them all");
        }
        if (result.summary().rows().notSame() > LINES_BEFORE_OVERVIEW
                && result.byFolder().size() > 1) {
            overview(result.byFolder());
        }
        hint.command(result).ifPresent(command -> {
            out.line("");
            note(Tone.FAINT, "Data files can differ in their bytes and still hold the same rows. To check:");
            // Not wrapped, so that it can be copied.
            out.line(INDENT + Printable.of(command));
        });
    }

    private void note(Tone tone, String text) {
        style.wrap(text, INDENT.length()).forEach(line -> out.line(INDENT + style.paint(tone, line)));
    }

    private void folders(Comparison result) {
        int labels = widest(result.labels().stream());
        int counts = widest(result.folders().stream().map(CompareWords::files));
        for (Comparison.Compared folder : result.folders()) {
            out.line(INDENT + style.paint(Tone.STRONG, Style.pad(Printable.of(folder.label()), labels)) + "  "
                    + Style.pad(CompareWords.files(folder), counts) + "  "
                    + style.paint(Tone.FAINT, Printable.of(folder.location())));
        }
    }

    private void paths(List<TableLines.Line> all) {
        if (all.isEmpty()) {
            return;
        }
        int start = INDENT.length() + WORD_COLUMNS;
        int room = Math.max(10, (style.width() - start) / 2);
        int pathColumns = all.stream()
                .mapToInt(line -> Style.columnsOf(Printable.of(line.path())))
                .filter(columns -> columns <= room)
                .max()
                .orElse(0);
        String hang = "\n" + " ".repeat(start + pathColumns + 2);
        out.line("");
        for (TableLines.Line line : all) {
            String path = Printable.of(line.path());
            out.write(INDENT
                    + style.paint(line.tone(), Style.pad(line.word(), WORD_COLUMNS))
                    + Style.pad(path, pathColumns));
            // A path is never cut: its reason moves down a line.
            out.write(Style.columnsOf(path) > pathColumns ? hang : "  ");
            out.line(String.join(hang, style.wrap(Printable.of(line.reason()), hang.length() - 1)));
        }
    }

    private void overview(List<Comparison.Subfolder> subfolders) {
        List<Comparison.Subfolder> shown = subfolders.subList(0, Math.min(subfolders.size(), SUBFOLDERS_SHOWN));
        int columns = widest(shown.stream().map(folder -> folder.name() + "/"));
        out.line("");
        out.line(INDENT + style.paint(Tone.STRONG, "Most affected subfolders"));
        for (Comparison.Subfolder folder : shown) {
            out.line(INDENT + Style.pad(Printable.of(folder.name() + "/"), columns) + "  "
                    + CompareWords.counts(folder.rows()));
        }
    }

    private static int widest(Stream<String> texts) {
        return texts.map(Printable::of).mapToInt(Style::columnsOf).max().orElse(0);
    }
}
