package octa.report.drift;

import java.util.stream.Stream;
import octa.error.Printable;
import octa.report.Output;
import octa.report.Style;
import octa.report.Style.Tone;
import octa.report.Words;

/** Lays out the lines of the drift table: headings, hanging indents, and the notes that say a list was cut. */
final class Lines {
    static final String INDENT = "  ";

    /** Stands for a space at which a line must not break. Printable text never holds it. */
    private static final char GLUE = '\0';

    private final Output out;
    private final Style style;
    private boolean cut;

    Lines(Output out, Style style) {
        this.out = out;
        this.style = style;
    }

    void line(String text) {
        out.line(text);
    }

    void heading(String title) {
        out.line("\n" + style.paint(Tone.STRONG, title));
    }

    /** Writes nothing if the text is empty. */
    void note(String text) {
        if (!text.isEmpty()) {
            out.line("");
            style.wrap(text, 0).forEach(line -> out.line(style.paint(Tone.FAINT, line)));
        }
    }

    /** Says how many items of a list were left out, if any were. */
    void more(int count, String noun, String indent) {
        if (count > 0) {
            out.line(indent + style.paint(Tone.FAINT, "and " + Words.count(count, "more " + noun)));
            cut = true;
        }
    }

    boolean wasCut() {
        return cut;
    }

    /** Writes {@code lead}, which ends at the column {@code start}, and then the text wrapped to that column. */
    void hang(String lead, int start, String text) {
        out.line(lead
                + String.join("\n" + " ".repeat(start), style.wrap(text, start)).replace(GLUE, ' '));
    }

    /** The padding after a name. A long name is never cut; the text after it starts on the next line. */
    static String gap(String name, int columns, int start) {
        int spare = columns - Style.columnsOf(name);
        return spare < 0 ? "\n" + " ".repeat(start) : " ".repeat(spare + 2);
    }

    /** The width of the widest name that fits in {@code room}. */
    static int widest(Stream<String> names, int room) {
        return names.map(Printable::of)
                .mapToInt(Style::columnsOf)
                .filter(columns -> columns <= room)
                .max()
                .orElse(0);
    }

    /** Printable text that {@link #hang} keeps on one line. */
    static String glued(String text) {
        return Printable.of(text).replace(' ', GLUE);
    }
}
