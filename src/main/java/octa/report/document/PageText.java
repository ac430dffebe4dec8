package octa.report.document;

import static octa.report.document.Medium.PAGE;

import java.util.List;
import octa.report.Words;

/** Writes the content of a line or a cell as HTML. */
record PageText(Markup html) {
    void write(Text text) {
        switch (text) {
            case Text.Plain plain -> html.text(plain.text());
            case Text.Name name -> html.element("code", name.text());
            case Text.Strong strong -> element("b", strong.text());
            case Text.Faint faint -> element("span", faint.text(), "class", "soft");
            case Text.Tag tag ->
                html.element("span", tag.word(), "class", "tag " + tag.state().id());
            case Text.Signed signed ->
                element(
                        "span",
                        signed.text(),
                        "class",
                        "tag signed " + (signed.complete() ? signed.state() : State.ERROR).id());
            case Text.Link link -> element("a", link.text(), "href", "#" + link.id());
            case Text.Folded folded -> folded(Text.of(folded.summary()), false, () -> names("", folded.names()));
            case Text.Value value -> {
                pieces(value.brief(), "");
                if (value.isShortened()) {
                    folded(Text.faint("Whole value"), false, () -> pieces(value.whole(), "whole"));
                }
            }
            case Text.Change(Text.Value older, Text.Value newer) -> {
                pieces(older.brief(), "old");
                html.text(" → ");
                pieces(newer.brief(), "new");
                if (older.isShortened() || newer.isShortened()) {
                    folded(Text.faint("Whole values"), false, () -> {
                        pieces(older.whole(), "whole old");
                        pieces(newer.whole(), "whole new");
                    });
                }
            }
            case Text.Break _ -> html.open("br");
            case Text.Only only -> write(only.medium() == PAGE ? only.text() : Text.of(""));
            case Text.Joined joined -> joined.parts().forEach(this::write);
        }
    }

    void element(String tag, Text text, String... attributes) {
        html.element(tag, () -> write(text), attributes);
    }

    void folded(Text summary, boolean open, Runnable content) {
        html.open("details", "open", open ? "open" : "");
        element("summary", summary);
        content.run();
        html.raw("</details>");
    }

    void names(String id, Items<String> names) {
        html.open("pre", "id", id, "tabindex", "0");
        for (String name : names.shown(PAGE)) {
            html.text(name);
            html.raw("\n");
        }
        long left = names.total() - names.count(PAGE);
        html.raw((left > 0 ? "… and " + Words.number(left) + " more" : "") + "</pre>");
    }

    private void pieces(List<Text.Piece> pieces, String kind) {
        html.open("code", "class", kind);
        for (Text.Piece piece : pieces) {
            if (piece.marked()) {
                html.element("mark", piece.text());
            } else {
                html.text(piece.text());
            }
        }
        html.raw("</code>");
    }
}
