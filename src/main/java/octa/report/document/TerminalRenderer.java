package octa.report.document;

import static java.util.stream.Collectors.joining;
import static octa.report.document.Medium.TERMINAL;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import octa.error.Printable;
import octa.report.Output;
import octa.report.Style;
import octa.report.Style.Tone;
import octa.report.Words;

/** Writes a document for a terminal: short enough to paste into a chat, and clear without colour. */
final class TerminalRenderer {
    private static final String INDENT = "  ";

    /** Stands for a space at which a line must not break. Escaped text never holds it. */
    private static final char GLUE = '\0';

    private final Output out;
    private final Style style;

    /** How to see the rest of the lists that were cut. */
    private final Set<String> hints = new LinkedHashSet<>();

    TerminalRenderer(Output out, Style style) {
        this.out = out;
        this.style = style;
    }

    void write(Document document) {
        line(text(document.verdict().headline()));
        if (!document.verdict().limits().isEmpty()) {
            hang(
                    INDENT,
                    style.paint(
                            Tone.CAUTION,
                            Printable.of("Scope: " + document.verdict().limits())));
        }
        blocks(document.facts(), true);
        blocks(document.body(), true);
        hints.forEach(hint -> block(new Block.Note(hint), true));
    }

    /** {@code apart} sets a list off by an empty line, which one below a heading does not need. */
    private void blocks(List<Block> blocks, boolean apart) {
        Block.visible(blocks, TERMINAL).forEach(block -> block(block, apart));
    }

    private void block(Block block, boolean apart) {
        switch (block) {
            case Block.Section section -> {
                line("\n" + style.paint(Tone.STRONG, text(section.title())));
                blocks(section.blocks(), false);
            }
            case Block.Series series -> {
                blocks(series.blocks().shown(TERMINAL), apart);
                more(series.blocks(), apart ? "\n" : INDENT);
            }
            case Block.Table table -> {
                out.write(apart ? "\n" : "");
                table(table);
            }
            case Block.Examples examples -> {
                out.write(apart ? "\n" : "");
                examples.rows().shown(TERMINAL).forEach(this::example);
                more(examples.rows(), INDENT);
            }
            case Block.Names names -> {
                String lead = INDENT + style.paint(Tone.STRONG, Printable.of(names.label())) + "  ";
                String indent = " ".repeat(Style.columnsOf(lead));
                line(lead + text(Text.faint(names.note())));
                names.names().shown(TERMINAL).forEach(name -> line(indent + Printable.of(name)));
                more(names.names(), indent);
            }
            case Block.Fact fact -> line(INDENT + text(fact.text()));
            case Block.Places places ->
                block(Block.table(Items.of("place", places.places(), TerminalRenderer::cells), "", "", ""), true);
            case Block.Note note -> {
                line("");
                hang("", text(Text.faint(note.text())));
            }
            case Block.Command command -> {
                line("");
                hang(INDENT, text(Text.faint(command.why())));
                line(INDENT + Printable.of(command.line()));
            }
            case Block.Bar _, Block.Explorer _, Block.Only _ -> {}
        }
    }

    private static List<Text> cells(Block.Place place) {
        return List.of(
                new Text.Strong(Text.name(place.label())),
                Text.of(place.note()),
                new Text.Faint(Text.name(place.location())));
    }

    private void table(Block.Table table) {
        List<Block.Head> heads = table.heads();
        int[] columns = IntStream.range(0, heads.size())
                .filter(column -> !heads.get(column).pageOnly())
                .toArray();
        List<List<Text>> rows = new ArrayList<>(table.rows().shown(TERMINAL));
        if (table.layout() != Block.Layout.PLAIN) {
            rows.addFirst(heads.stream()
                    .<Text>map(head -> new Text.Faint(head.name()))
                    .toList());
        }
        int[] starts = new int[columns.length];
        starts[0] = INDENT.length();
        for (int i = 1; i < columns.length; i++) {
            int column = columns[i - 1];
            int room = Math.max(10, (style.width() - starts[i - 1]) / 2);
            int widest = rows.stream()
                    .mapToInt(row -> Style.columnsOf(text(row.get(column))))
                    .filter(width -> width <= room)
                    .max()
                    .orElse(0);
            starts[i] = starts[i - 1] + Math.max(widest, heads.get(column).width()) + 2;
        }
        for (List<Text> row : rows) {
            String lead = INDENT;
            for (int i = 1; i < columns.length; i++) {
                lead += text(row.get(columns[i - 1]));
                if (Style.columnsOf(lead) + 2 > starts[i]) {
                    // A name is never cut: the rest of its row moves down a line.
                    line(lead);
                    lead = "";
                }
                lead = Style.pad(lead, starts[i]);
            }
            hang(lead, text(row.get(columns[columns.length - 1])));
        }
        more(table.rows(), INDENT);
    }

    private void example(Example row) {
        String sign = switch (row.state()) {
            case MISSING -> style.paint(Tone.BAD, "-");
            case ADDED -> style.paint(Tone.GOOD, "+");
            default -> style.paint(Tone.CAUTION, "~");
        };
        String cells = row.leading().stream()
                .map(cell -> glued(cell.column()) + "="
                        + (cell.marked() ? marked(text(cell.value()), true) : text(cell.value())))
                .collect(joining(", "));
        String rest =
                row.rest().isEmpty() ? "" : ", and " + Words.count(row.rest().size(), "more column");
        String places = row.places().stream().map(TerminalRenderer::glued).collect(joining(", "));
        hang(INDENT + sign + " ", cells + rest + "  " + style.paint(Tone.FAINT, "(" + places + ")"));
        row.changes().forEach(cell -> hang(INDENT.repeat(3), glued(cell.column() + ": ") + text(cell.value())));
    }

    private void more(Items<?> items, String lead) {
        long left = items.total() - items.count(TERMINAL);
        if (left > 0) {
            line(lead + style.paint(Tone.FAINT, "and " + Words.count(left, "more " + items.noun())));
            hints.add(items.hint());
        }
    }

    /** Escaped and painted, with a line feed for each break. */
    private String text(Text text) {
        return switch (text) {
            case Text.Plain plain -> Printable.of(plain.text());
            case Text.Name name -> glued(name.text());
            case Text.Strong strong -> style.paint(Tone.STRONG, text(strong.text()));
            case Text.Faint faint -> style.paint(Tone.FAINT, text(faint.text()));
            case Text.Tag tag -> style.paint(tag.state().tone, Printable.of(tag.word()));
            case Text.Signed signed ->
                signed.complete()
                        ? style.paint(
                                signed.state().tone, (signed.state() == State.SAME ? "✓ " : "✗ ") + text(signed.text()))
                        : style.paint(Tone.CAUTION, "? " + text(signed.text()));
            case Text.Link link -> text(link.text());
            case Text.Folded folded -> Printable.of(folded.summary());
            case Text.Value value -> value(value, value.isShortened());
            case Text.Change(Text.Value older, Text.Value newer) -> {
                boolean shortened = older.isShortened() || newer.isShortened();
                yield value(older, shortened) + " →" + GLUE + value(newer, shortened);
            }
            case Text.Break _ -> "\n";
            case Text.Only only -> only.medium() == TERMINAL ? text(only.text()) : "";
            case Text.Joined joined -> joined.parts().stream().map(this::text).collect(joining());
        };
    }

    private String value(Text.Value value, boolean bracket) {
        return value.brief().stream()
                .map(piece -> piece.marked() ? marked(glued(piece.text()), bracket) : glued(piece.text()))
                .collect(joining());
    }

    /** Without colour, brackets do the marking where the eye needs help. */
    private String marked(String text, boolean bracket) {
        return style.colour() || !bracket ? style.paint(Tone.MARK, text) : "«" + text + "»";
    }

    /** Writes {@code lead}, and then the text, wrapped to the column at which it starts. */
    private void hang(String lead, String text) {
        int start = Style.columnsOf(lead);
        line(lead
                + text.lines()
                        .flatMap(part -> style.wrap(part, start).stream())
                        .map(String::stripTrailing)
                        .collect(joining("\n" + " ".repeat(start))));
    }

    private void line(String text) {
        out.line(text.stripTrailing().replace(GLUE, ' '));
    }

    private static String glued(String text) {
        return Printable.of(text).replace(' ', GLUE);
    }
}
