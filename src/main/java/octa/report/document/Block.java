package octa.report.document;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A part of a document. One with nothing to show is left out, and so is a section of such parts. */
public sealed interface Block {
    /** Sections nest. {@code id} is the anchor on the page, and must be unique there. */
    record Section(String id, Text title, List<Block> blocks) implements Block {}

    /** A block for each of many things, such as a section for each table. */
    record Series(Items<Block> blocks) implements Block {}

    /** On a terminal the last column wraps, and no name is cut. On a phone each row becomes a card. */
    record Table(List<Head> heads, Items<List<Text>> rows, Layout layout) implements Block {}

    enum Layout {
        /** Only the page shows the heads. */
        PLAIN,
        /** A terminal shows the heads too. */
        HEADED,
        /** The first column names the rows, and stays in view while the others scroll. A tag colours its cell. */
        GRID
    }

    /** {@code width} is the least that the column takes on a terminal. */
    record Head(Text name, int width, boolean pageOnly) {
        public static Head of(String name) {
            return new Head(Text.of(name), 0, false);
        }

        public static Head of(String name, int width) {
            return new Head(Text.of(name), width, false);
        }

        public static Head onPage(String name) {
            return new Head(Text.of(name), 0, true);
        }
    }

    /** Rows of data. */
    record Examples(Items<Example> rows) implements Block {}

    /** Names, one a line, which fold away on the page unless they are {@code open}. */
    record Names(String id, String label, String note, Items<String> names, boolean open) implements Block {}

    /** One line with the verdict. */
    record Fact(Text text) implements Block {}

    /** What was checked. */
    record Places(List<Place> places) implements Block {}

    record Place(String label, String location, String note) {}

    /** The page's bar. Shares of size 0 are left out. */
    record Bar(List<Share> shares) implements Block {}

    record Share(State state, long size, String label) {}

    /** Advice, in a paragraph of its own. */
    record Note(String text) implements Block {}

    /** A command to run next. It is never wrapped, so that it can be copied. */
    record Command(String why, String line) implements Block {}

    /**
     * The page's list of paths, with its search and folder tree.
     *
     * @param lacking for each folder that lacks files, its index among the folders and a label
     * @param json what {@code explorer.js} draws the rows from
     */
    record Explorer(List<Filter> filters, List<Choice> lacking, String note, String json) implements Block {}

    record Filter(State status, long count, boolean checked) {}

    record Choice(int value, String label) {}

    /** Made and shown for one medium alone. */
    record Only(Medium medium, Supplier<Block> block) implements Block {}

    static Block section(String id, String title, Block... blocks) {
        return new Section(id, Text.of(title), List.of(blocks));
    }

    static Block table(Items<List<Text>> rows, String... heads) {
        return new Table(Stream.of(heads).map(Head::of).toList(), rows, Layout.PLAIN);
    }

    static Block onTerminal(Supplier<Block> block) {
        return new Only(Medium.TERMINAL, block);
    }

    static Block onPage(Supplier<Block> block) {
        return new Only(Medium.PAGE, block);
    }

    /** The blocks that have something to show in a medium. None of them is an {@link Only}. */
    static List<Block> visible(List<Block> blocks, Medium medium) {
        return blocks.stream().flatMap(block -> visible(block, medium)).toList();
    }

    private static Stream<Block> visible(Block block, Medium medium) {
        return switch (block) {
            case Only only -> only.medium() == medium ? visible(only.block().get(), medium) : Stream.empty();
            case Section section -> {
                List<Block> parts = visible(section.blocks(), medium);
                yield onlyIf(!parts.isEmpty(), new Section(section.id(), section.title(), parts));
            }
            case Series series -> onlyIf(series.blocks().size() > 0, block);
            case Table table -> onlyIf(table.rows().size() > 0, block);
            case Examples examples -> onlyIf(examples.rows().size() > 0, block);
            case Names names -> onlyIf(names.names().size() > 0, block);
            case Note note -> onlyIf(!note.text().isEmpty(), block);
            case Command command -> onlyIf(!command.line().isEmpty(), block);
            case Bar _, Explorer _ -> onlyIf(medium == Medium.PAGE, block);
            case Fact _, Places _ -> Stream.of(block);
        };
    }

    private static Stream<Block> onlyIf(boolean shown, Block block) {
        return shown ? Stream.of(block) : Stream.empty();
    }
}
