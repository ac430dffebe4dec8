package octa;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the manual. Each line of an {@code sh} block ends with 0, or with the code in its {@code # exit N}. A
 * {@code console} block shows what a terminal would. Examples that need a cloud are in other kinds of block.
 */
class DocsIT {
    private static final Pattern EXAMPLE = Pattern.compile("(?ms)^```(sh|console)\n(.*?)^```$");
    private static final Pattern EXIT = Pattern.compile("# exit (\\d+)");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]+))?\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)$");

    @TempDir
    Path root;

    static List<Path> pages() throws IOException {
        try (Stream<Path> top = Files.list(Path.of(""));
                Stream<Path> docs = Files.walk(Path.of("docs"))) {
            return Stream.concat(top, docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .toList();
        }
    }

    static Stream<Path> pagesWithExamples() throws IOException {
        return pages().stream().filter(page -> !matches(EXAMPLE, page).isEmpty());
    }

    @ParameterizedTest
    @MethodSource("pagesWithExamples")
    void theExamplesDoWhatThePageSays(Path page) throws IOException {
        Octa octa = Octa.in(root).with("COLUMNS", "100");
        assertThat(octa.with("FROM", Octa.CHECKOUT.toString())
                        .shell("cp -R \"$FROM/examples\" .; find examples/monday -exec touch -t 202610120900 {} +")
                        .exit())
                .isZero();
        for (MatchResult block : matches(EXAMPLE, page)) {
            String text = block.group(2).replace("./octa ", "octa ");
            if (block.group(1).equals("sh")) {
                text.lines().forEach(line -> endsAsItSays(octa, line));
            } else {
                printsWhatItShows(octa, text);
            }
        }
    }

    private static void endsAsItSays(Octa octa, String line) {
        Matcher exit = EXIT.matcher(line);
        Octa.Result result = octa.shell(line);
        assertThat(result.exit())
                .as("%s: %s", line, result)
                .isEqualTo(exit.find() ? Integer.parseInt(exit.group(1)) : 0);
    }

    private void printsWhatItShows(Octa octa, String session) throws IOException {
        int end = session.indexOf('\n');
        String printed = octa.shell(session.substring("$ ".length(), end) + " -f table")
                .stdout()
                .replace(root.toRealPath().toString(), "/src/octa");
        assertThat(withoutTimes(printed)).isEqualTo(withoutTimes(session.substring(end + 1)));
    }

    /** A checkout gives the examples new times. */
    private static String withoutTimes(String output) {
        return output.replaceAll("(modified|Checked by octa) .* UTC", "$1");
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyLinkLeadsSomewhere(Path page) {
        for (MatchResult link : matches(LINK, page)) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertThat(target).exists();
            if (link.group(2) != null) {
                assertThat(matches(HEADING, target).stream().map(DocsIT::anchor))
                        .as("headings of %s", target)
                        .contains(link.group(2));
            }
        }
    }

    @Test
    void theManualNamesEveryOption() throws IOException {
        StringBuilder manual = new StringBuilder();
        for (Path page : pages()) {
            manual.append(Files.readString(page));
        }
        assertThat(Octa.in(root).options())
                .isNotEmpty()
                .allSatisfy(
                        option -> assertThat(manual.indexOf(option)).as(option).isNotNegative());
    }

    private static String anchor(MatchResult heading) {
        return heading.group(1)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\w -]", "")
                .replace(' ', '-');
    }

    private static List<MatchResult> matches(Pattern pattern, Path page) {
        try {
            return pattern.matcher(Files.readString(page)).results().toList();
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }
}
