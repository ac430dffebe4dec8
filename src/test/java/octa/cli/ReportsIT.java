package octa.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static octa.Trees.folder;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import octa.Octa;
import octa.Trees;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;

/** {@code --report}, and what a run leaves behind when it is stopped. */
class ReportsIT {
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path root;

    private Octa octa;

    @BeforeEach
    void twoFolders() throws IOException {
        octa = Octa.in(root);
        folder(root.resolve("a"), "keep=1", "sales.csv=1", "<&\u0001>=1");
        folder(root.resolve("b"), "keep=1", "sales.csv=2");
    }

    @Test
    void oneRunWritesEachFormatAsItWouldAlone() throws Exception {
        Octa.Result result = octa.shell("octa --compare-folders a b -f table --report=r.{html,json,jsonl,csv,TSV,xml}");
        assertThat(result.exit()).isOne();
        assertThat(result.stdout()).doesNotContain("keep").contains("octa --compare-data ", "/b --per file");
        assertThat(root.resolve("r.TSV"))
                .hasContent(octa.run("--compare-folders", "a", "b").stdout());
        assertThat(JSON.readTree(root.resolve("r.json").toFile()).get("rows")).hasSize(3);
        assertThat(Files.readAllLines(root.resolve("r.jsonl"))).hasSize(3);
        assertThat(Files.readAllLines(root.resolve("r.csv"))).hasSize(4);
        assertThat(root.resolve("r.html"))
                .content(UTF_8)
                .contains("The folders differ")
                .endsWith("</html>\n");
        Element suites = junit("r.xml");
        assertThat(Stream.of("tests", "failures", "errors").map(suites::getAttribute))
                .containsExactly("3", "2", "0");
    }

    @Test
    void junitFailsEvenWhenTheRowsThatDifferAreHidden() throws Exception {
        octa.run("--compare-folders", "a", "b", "--status", "same", "--report", "r.xml");
        assertThat(junit("r.xml").getAttribute("failures")).isEqualTo("1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --report r.txt                                  | extension
            --report nowhere/r.json                         | cannot be written
            --report link/r.json                            | lies inside
            --report r.json --report ./r.json               | also uses that file
            --report list.csv --files-from list.csv         | also uses that file
            --report j.json --journal j.json                | also uses that file
            """)
    void aReportThatWouldDoHarmFailsBeforeAnyReading(String args, String message) throws IOException {
        Files.createSymbolicLink(root.resolve("link"), Path.of("b"));
        Files.writeString(root.resolve("list.csv"), "keep\n");
        assertThat(octa.shell("octa --compare-folders a b " + args).failure()).contains(message);
        assertThat(root.toFile().list()).containsExactlyInAnyOrder("a", "b", "link", "list.csv");
    }

    @Test
    void aRefusedCallLeavesAnOldReportAsItWas() throws IOException {
        Files.writeString(root.resolve("r.json"), "old");
        assertThat(octa.run("--compare-folders", "a", "nowhere", "--report", "r.json")
                        .exit())
                .isEqualTo(2);
        assertThat(root.resolve("r.json")).hasContent("old");
    }

    @Test
    void aRunThatIsStoppedLeavesWholeReportsThatSayIncomplete() throws Exception {
        Trees.hole(root.resolve("a/zeros"), 1L << 40);
        Trees.hole(root.resolve("b/zeros"), 1L << 40);
        Process process = octa.process(
                        Octa.command("--compare-folders", "a", "b", "--report", "r.json", "--report", "r.html"))
                .start();
        try {
            assertThat(process.inputReader().lines().limit(4).toList().getLast())
                    .startsWith("sales.csv");
            assertThat(process.toHandle().destroy()).isTrue();
            assertThat(new String(process.getErrorStream().readAllBytes(), UTF_8))
                    .contains("interrupted; stopped after 3 of 4 paths");
            assertThat(process.waitFor()).isEqualTo(143);
        } finally {
            process.destroyForcibly();
        }
        JsonNode payload = JSON.readTree(root.resolve("r.json").toFile());
        assertThat(payload.get("complete").booleanValue()).isFalse();
        assertThat(payload.get("rows")).hasSize(3);
        assertThat(root.resolve("r.html"))
                .content(UTF_8)
                .contains(">Incomplete<")
                .endsWith("</html>\n");
    }

    @Test
    void aTableAndItsErrorsAreNotPrintedTwice() throws IOException {
        Files.createSymbolicLink(root.resolve("b/volume"), Path.of("nothing"));
        assertThat(octa.shell("octa --compare-folders a b -f table 2>&1").stdout())
                .containsOnlyOnce("The folders differ")
                .containsOnlyOnce("a link to nothing");
    }

    private Element junit(String name) throws Exception {
        return DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(root.resolve(name).toFile())
                .getDocumentElement();
    }
}
