package octa.report.compare;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import octa.compare.model.Comparison;
import octa.compare.model.Row;
import octa.compare.model.Status;
import octa.error.Printable;
import octa.report.Output;
import octa.report.Style;
import octa.report.Style.Tone;
import octa.report.Words;
import octa.run.Warning;
import octa.storage.model.EntryPath;

/** A comparison for people: the verdict, the folders, and each path that needs attention with its reason. */
final class CompareTable implements CompareReport {
    private record Line(Tone tone, String word, String path, String reason) {}

    private static final String INDENT = "  ";
    private static final int WORD_COLUMNS = "different  ".length();

    /** With more rows than fit on a screen, the counts by subfolder tell the story better. */
    private static final int ROWS_BEFORE_OVERVIEW = 20;

    private static final int SUBFOLDERS_SHOWN = 10;

    private final Output out;
    private final Style style;
    private final List<Row> rows = new ArrayList<>();

    CompareTable(Output out, Style style) {
        this.out = out;
        this.style = style;
    }

    @Override
    public void start(List<String> labels) {}

    @Override
    public void row(Row row) {
        rows.add(row);
    }

    @Override
    public void finish(Comparison result, List<Warning> warnings) {
        Tone tone = result.identical() ? Tone.GOOD : result.complete() ? Tone.BAD : Tone.CAUTION;
        String mark = result.identical() ? "✓ " : result.complete() ? "✗ " : "! ";
        out.line(style.paint(tone, mark + Printable.of(CompareWords.verdict(result))) + ": "
                + CompareWords.counts(result));
        out.line("");
        folders(result);
        paths(() -> Stream.of(rows(result), moves(result), otherErrors(result)).flatMap(lines -> lines));
        if (result.summary().rows().notSame() > ROWS_BEFORE_OVERVIEW
                && result.byFolder().size() > 1) {
            overview(result.byFolder());
        }
    }

    private void folders(Comparison result) {
        int labels = widest(result.labels().stream());
        int counts = widest(result.folders().stream().map(CompareTable::files));
        for (Comparison.Compared folder : result.folders()) {
            out.line(INDENT + style.paint(Tone.STRONG, Style.pad(Printable.of(folder.label()), labels)) + "  "
                    + Style.pad(files(folder), counts) + "  "
                    + style.paint(Tone.FAINT, Printable.of(folder.location())));
        }
    }

    private static String files(Comparison.Compared folder) {
        return (folder.truncated() ? "the first " : "") + Words.count(folder.fileCount(), "file");
    }

    private Stream<Line> rows(Comparison result) {
        List<String> labels = result.labels();
        Set<EntryPath> moved = new HashSet<>();
        if (result.moves() != null) {
            result.moves().forEach(move -> moved.addAll(List.of(move.from(), move.to())));
        }
        return rows.stream()
                .filter(row -> !moved.contains(row.path()))
                .map(row -> new Line(
                        tone(row.status()),
                        row.status().id(),
                        row.path().toString(),
                        CompareWords.reason(row, labels)));
    }

    private static Stream<Line> moves(Comparison result) {
        return result.moves() == null
                ? Stream.empty()
                : result.moves().stream()
                        .map(move -> new Line(
                                Tone.NOTE,
                                "moved",
                                move.from().toString(),
                                "to " + move.to() + " in " + result.labels().getLast() + " (" + Words.size(move.size())
                                        + ")"));
    }

    /** A folder that could not be listed has no row of its own. */
    private Stream<Line> otherErrors(Comparison result) {
        Set<EntryPath> shown = result.errors().isEmpty()
                ? Set.of()
                : rows.stream().map(Row::path).collect(Collectors.toSet());
        return result.errors().stream()
                .filter(error -> !shown.contains(error.path()))
                .map(error -> new Line(
                        tone(Status.ERROR),
                        Status.ERROR.id(),
                        error.path().toString(),
                        error.folder() + ": " + error.reason()));
    }

    /** The lines are made twice, to measure and to print, and so are never all held. */
    private void paths(Supplier<Stream<Line>> lines) {
        int start = INDENT.length() + WORD_COLUMNS;
        int room = Math.max(10, (style.width() - start) / 2);
        OptionalInt fitting = lines.get()
                .mapToInt(line -> Style.columnsOf(Printable.of(line.path())))
                .map(columns -> columns > room ? 0 : columns)
                .max();
        if (fitting.isEmpty()) {
            return;
        }
        int pathColumns = fitting.getAsInt();
        String hang = "\n" + " ".repeat(start + pathColumns + 2);
        out.line("");
        lines.get().forEachOrdered(line -> {
            String path = Printable.of(line.path());
            out.write(INDENT
                    + style.paint(line.tone(), Style.pad(line.word(), WORD_COLUMNS))
                    + Style.pad(path, pathColumns));
            // A path is never cut: its reason moves down a line.
            out.write(Style.columnsOf(path) > pathColumns ? hang : "  ");
            out.line(String.join(hang, style.wrap(Printable.of(line.reason()), hang.length() - 1)));
        });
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

    private static Tone tone(Status status) {
        return switch (status) {
            case SAME -> Tone.GOOD;
            case DIFFERENT, ERROR -> Tone.BAD;
            case MISSING -> Tone.CAUTION;
        };
    }
}
