package octa.report.document;

import com.google.common.html.HtmlEscapers;
import octa.error.Printable;
import octa.report.Output;

/** Writes HTML elements. All text and every attribute's value is escaped. */
record Markup(Output out) {
    /** {@code attributes} are names and values in turn. One with an empty value is left out. */
    void element(String tag, Runnable content, String... attributes) {
        open(tag, attributes);
        content.run();
        raw("</" + tag + ">");
    }

    void element(String tag, String text, String... attributes) {
        element(tag, () -> text(text), attributes);
    }

    void open(String tag, String... attributes) {
        raw("<" + tag);
        for (int i = 0; i < attributes.length; i += 2) {
            if (!attributes[i + 1].isEmpty()) {
                raw(" " + attributes[i] + "=\"");
                text(attributes[i + 1]);
                raw("\"");
            }
        }
        raw(">");
    }

    void text(String text) {
        raw(HtmlEscapers.htmlEscaper().escape(Printable.of(text)));
    }

    /** For octa's own markup alone. */
    void raw(String markup) {
        out.write(markup);
    }
}
