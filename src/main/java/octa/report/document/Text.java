package octa.report.document;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The content of a line or a cell. Strings are given as they are, and the renderers escape them. */
public sealed interface Text {
    record Plain(String text) implements Text {}

    /** A path, a column or a type. A terminal never breaks it, and the page may break it anywhere. */
    record Name(String text) implements Text {}

    record Strong(Text text) implements Text {}

    record Faint(Text text) implements Text {}

    /** A word in the colour of a state. */
    record Tag(State state, String word) implements Text {}

    /** Text after the sign of a verdict: ✓, ✗, or ? where the check is incomplete. */
    record Signed(State state, boolean complete, Text text) implements Text {}

    /** On the page, it leads to the block with this id. */
    record Link(String id, Text text) implements Text {}

    /** A summary, which on the page opens a list of names. */
    record Folded(String summary, Items<String> names) implements Text {}

    /** A value of the user's data, from {@link ShownValues}. If {@code brief} is shortened, the page can open the whole. */
    record Value(List<Piece> brief, List<Piece> whole) implements Text {
        boolean isShortened() {
            return !brief.equals(whole);
        }
    }

    record Piece(String text, boolean marked) {}

    record Change(Value older, Value newer) implements Text {}

    /** Starts a new line. */
    record Break() implements Text {}

    record Only(Medium medium, Text text) implements Text {}

    record Joined(List<Text> parts) implements Text {}

    static Text of(String text) {
        return new Plain(text);
    }

    static Text name(String text) {
        return new Name(text);
    }

    static Text faint(String text) {
        return new Faint(of(text));
    }

    /** "old → new", with every stretch that differs marked. */
    static Change change(@Nullable String older, @Nullable String newer) {
        return ShownValues.change(older, newer);
    }

    static Text join(Text... parts) {
        return new Joined(List.of(parts));
    }

    static Text join(String separator, List<Text> parts) {
        List<Text> all = new ArrayList<>();
        for (Text part : parts) {
            if (!all.isEmpty()) {
                all.add(of(separator));
            }
            all.add(part);
        }
        return new Joined(all);
    }
}
