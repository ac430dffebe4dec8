package octa.report.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static octa.report.document.Medium.PAGE;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import octa.report.Output;
import octa.report.ScopeWords;
import octa.report.Words;

/** Writes a document as one HTML page. The page's own policy lets it run its one script and load nothing. */
final class PageRenderer {
    private final Markup html;
    private final PageText text;

    PageRenderer(Output out) {
        this.html = new Markup(out);
        this.text = new PageText(html);
    }

    void write(Document document) {
        List<Block> body = Block.visible(document.body(), PAGE);
        boolean explores = body.stream().anyMatch(Block.Explorer.class::isInstance);
        String script = explores ? resource("explorer.js") : "";
        String hash = Base64.getEncoder()
                .encodeToString(Hashing.sha256().hashString(script, UTF_8).asBytes());
        html.raw(resource("head.html").replace("{script}", explores ? "'sha256-" + hash + "'" : "'none'"));
        html.element("title", document.verdict().title() + " · octa");
        html.raw("\n<style>\n" + resource("page.css") + (explores ? resource("explorer.css") : "")
                + "</style>\n</head>\n<body>\n");
        header(document);
        html.raw("\n<main>\n");
        blocks(body, 2);
        if (!document.warnings().isEmpty()) {
            html.raw("<section id=\"warnings\"><h2>Warnings</h2><ul class=\"notes\">");
            document.warnings().forEach(warning -> html.element("li", warning.message()));
            html.raw("</ul></section>\n");
        }
        html.raw("</main>\n<footer>This page is self-contained and makes no request.</footer>\n"
                + (explores ? "<script>" + script + "</script>\n" : "") + "</body>\n</html>\n");
    }

    private void header(Document document) {
        Document.Verdict verdict = document.verdict();
        html.open("header", "class", verdict.state().id());
        html.raw("<h1>");
        html.element("span", verdict.title(), "id", "verdict");
        html.raw("<span id=\"completeness\" class=\"pill "
                + (verdict.complete() ? "complete\">Complete" : "error\">Incomplete") + "</span></h1>\n");
        html.element("p", verdict.summary(), "id", "summary");
        if (!verdict.limits().isEmpty()) {
            text.element(
                    "p",
                    Text.join(new Text.Strong(Text.of("Scope:")), Text.of(" " + verdict.limits() + ".")),
                    "id",
                    "scope");
        }
        blocks(document.facts(), 2);
        html.element("p", ScopeWords.checked(document.scope()) + ".", "id", "checked", "class", "note");
        html.raw("</header>");
    }

    /** {@code level} is that of the headings. */
    private void blocks(List<Block> blocks, int level) {
        for (Block block : Block.visible(blocks, PAGE)) {
            block(block, level);
            html.raw("\n");
        }
    }

    private void block(Block block, int level) {
        switch (block) {
            case Block.Section section -> {
                html.open("section", "id", section.id(), "aria-labelledby", section.id() + "-title");
                text.element("h" + level, section.title(), "id", section.id() + "-title");
                blocks(section.blocks(), level + 1);
                html.raw("</section>");
            }
            case Block.Series series -> {
                blocks(series.blocks().shown(PAGE), level);
                cutNote(series.blocks());
            }
            case Block.Table table -> table(table);
            case Block.Examples examples -> {
                html.element("ul", () -> examples.rows().shown(PAGE).forEach(this::example), "class", "examples");
                cutNote(examples.rows());
            }
            case Block.Names names ->
                text.folded(
                        Text.join(new Text.Strong(Text.of(names.label())), Text.of(" · " + names.note())),
                        names.open(),
                        () -> text.names(names.id(), names.names()));
            case Block.Fact fact -> text.element("div", fact.text(), "class", "note");
            case Block.Places places ->
                html.element("dl", () -> places.places().forEach(this::place), "class", "places");
            case Block.Bar bar ->
                bar(bar.shares().stream().filter(share -> share.size() > 0).toList());
            case Block.Note note -> html.element("p", note.text(), "class", "note");
            case Block.Command command ->
                text.element(
                        "p",
                        Text.join(Text.of(command.why()), new Text.Break(), Text.name(command.line())),
                        "class",
                        "note");
            case Block.Explorer explorer -> explorer(explorer);
            case Block.Only _ -> {}
        }
    }

    private void place(Block.Place place) {
        html.element("dt", place.label());
        text.element(
                "dd",
                Text.join(Text.name(place.location()), Text.of(place.note().isEmpty() ? "" : " · " + place.note())));
    }

    private void bar(List<Block.Share> shares) {
        html.open("div", "class", "bar", "aria-hidden", "true");
        shares.forEach(share -> html.element(
                "span",
                "",
                "class",
                share.state().id(),
                "style",
                "flex-grow: " + share.size(),
                "title",
                share.label()));
        html.raw("</div><ul class=\"legend\">");
        shares.forEach(share ->
                html.element("li", share.label(), "class", share.state().id()));
        html.raw("</ul>");
    }

    private void table(Block.Table table) {
        boolean grid = table.layout() == Block.Layout.GRID;
        html.open("div", "class", grid ? "scroll grid" : "scroll cards", "tabindex", "0");
        html.raw("<table><thead><tr>");
        table.heads().forEach(head -> text.element("th", head.name()));
        html.raw("</tr></thead><tbody>\n");
        for (List<Text> row : table.rows().shown(PAGE)) {
            html.raw("<tr>");
            for (int i = 0; i < row.size(); i++) {
                if (!grid) {
                    // A card has no heads, so its cells carry them.
                    String label = i > 0 && table.heads().get(i).name() instanceof Text.Plain(String name) ? name : "";
                    text.element("td", row.get(i), "data-label", label);
                } else if (i == 0) {
                    text.element("th", row.get(i), "scope", "row");
                } else {
                    text.element("td", row.get(i), "class", firstTag(row.get(i)));
                }
            }
            html.raw("</tr>\n");
        }
        html.raw("</tbody></table></div>");
        cutNote(table.rows());
    }

    private static String firstTag(Text cell) {
        return switch (cell) {
            case Text.Tag tag -> tag.state().id();
            case Text.Joined joined ->
                joined.parts().stream()
                        .map(PageRenderer::firstTag)
                        .filter(id -> !id.isEmpty())
                        .findFirst()
                        .orElse("");
            default -> "";
        };
    }

    /** Each part has a line of its own, so that a long file name takes no room from a change. */
    private void example(Example row) {
        html.raw("<li><div class=\"cells\">");
        html.element("span", row.label(), "class", "pill " + row.state().id());
        row.leading().forEach(this::cell);
        html.raw("</div>");
        if (!row.rest().isEmpty()) {
            text.folded(
                    Text.faint(Words.count(row.rest().size(), "more column")),
                    false,
                    () -> html.element("div", () -> row.rest().forEach(this::cell), "class", "cells"));
        }
        for (Example.Field change : row.changes()) {
            text.element(
                    "div",
                    Text.join(new Text.Strong(Text.name(change.column() + ": ")), change.value()),
                    "class",
                    "change");
        }
        row.places().forEach(place -> html.element("div", place, "class", "place"));
        html.raw("</li>\n");
    }

    private void cell(Example.Field cell) {
        Text pair = Text.join(new Text.Faint(Text.name(cell.column() + "=")), cell.value());
        text.element("div", pair, "class", cell.marked() ? "cell marked" : "cell");
    }

    private void explorer(Block.Explorer explorer) {
        String[] around = resource("explorer.html").split("\\{\\w+}", -1);
        html.raw(around[0] + (explorer.lacking().isEmpty() ? " hidden" : "") + around[1]);
        explorer.lacking()
                .forEach(side -> html.element("option", side.label(), "value", Integer.toString(side.value())));
        html.raw(around[2]);
        for (Block.Filter filter : explorer.filters()) {
            String status = filter.status().id();
            html.open("label", "class", status);
            html.raw("<input type=\"checkbox\" name=\"status\" autocomplete=\"off\" value=\"" + status
                    + (filter.checked() ? "\" checked>" : "\">"));
            text.write(Text.join(new Text.Tag(filter.status(), status), Text.faint(Words.number(filter.count()))));
            html.raw("</label>");
        }
        html.raw(around[3]);
        blocks(List.of(new Block.Note(explorer.note())), 3);
        // Without a "<", no name can end the script element that holds the data.
        html.raw(around[4] + explorer.json().replace("<", "\\u003c") + around[5]);
    }

    private void cutNote(Items<?> items) {
        if (items.count(PAGE) < items.total()) {
            String shown =
                    "These are " + Words.number(items.count(PAGE)) + " of " + Words.count(items.total(), items.noun());
            html.element(
                    "p", shown + (items.size() == items.total() ? "; -f json lists them all." : "."), "class", "note");
        }
    }

    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(Output.class.getResourceAsStream(name), name)) {
            // A browser hashes a script with its line ends as LF.
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
