package octa.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.quarkus.qute.Engine;
import io.quarkus.qute.HtmlEscaper;
import io.quarkus.qute.ReflectionValueResolver;
import io.quarkus.qute.ValueResolvers;
import io.quarkus.qute.Variant;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Objects;

/** Fills a page's template. Qute escapes every value; the page's own policy lets it run its one script and load nothing. */
public final class Html {
    /** What opens every page. A {@code tone} is a class of the style sheet; {@link ScopeWords} gives the scope. */
    @RegisterForReflection
    public record Verdict(
            String title,
            String tone,
            boolean complete,
            String summary,
            String limits,
            String checked,
            List<Place> places,
            List<Share> shares,
            List<String> warnings) {}

    @RegisterForReflection
    public record Place(String label, String location, String note) {}

    /** A part of the bar. */
    @RegisterForReflection
    public record Share(String tone, long size, String label) {}

    /** The most lines of a plain table, all of which the browser must lay out. */
    public static final int TABLE_LINES = 1000;

    private Html() {}

    /** Empty if nothing was cut. */
    public static String cutNote(int most, int all) {
        return all <= most
                ? ""
                : "These are " + Words.number(most) + " of " + Words.number(all) + "; -f json lists them all.";
    }

    public static void write(String name, Record page, String script, Output out) {
        Engine engine = Engine.builder()
                .addDefaults()
                .addValueResolver(ValueResolvers.rawResolver())
                .addValueResolver(new ReflectionValueResolver())
                .addResultMapper(new HtmlEscaper(List.of(Variant.TEXT_HTML)))
                .removeStandaloneLines(true)
                .useAsyncTimeout(false)
                .build();
        Variant html = Variant.forContentType(Variant.TEXT_HTML);
        engine.putTemplate("page", engine.parse(resource("page.html"), html));
        out.write(engine.parse(resource(name + ".html"), html)
                .data("page", page)
                .data("style", resource("page.css") + resource(name + ".css"))
                .data("script", script)
                .data("scriptSource", script.isEmpty() ? "'none'" : "'sha256-" + sha256(script) + "'")
                .render());
    }

    public static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(Html.class.getResourceAsStream(name), name)) {
            // A browser hashes a script with its line ends as LF.
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String sha256(String text) {
        try {
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
