package octa.cli;

import static octa.Trees.folder;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import octa.Octa;
import octa.Trees;
import octa.hash.Oracle;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The contract of the command line: exit codes, the two streams, and one line for each failure. */
class CommandLineIT {
    @TempDir
    Path root;

    private Octa octa;

    @BeforeEach
    void twoEqualFolders() throws IOException {
        octa = Octa.in(root);
        folder(root.resolve("a"), "keep=1");
        folder(root.resolve("b"), "keep=1");
    }

    @Test
    void exitsAsDiffDoes() throws IOException {
        Octa.Result same = octa.run("--compare-folders", "a", "b");
        assertThat(same.exit()).isZero();
        assertThat(same.stdout())
                .startsWith("path\tstatus\t")
                .contains(Oracle.blake3("1"))
                .hasLineCount(2);
        assertThat(same.stderr()).startsWith("The folders match").hasLineCount(1);

        folder(root.resolve("b"), "more=1");
        assertThat(octa.run("--compare-folders", "a", "b", "--status", "same").exit())
                .isEqualTo(1);
        assertThat(octa.run("--one-way", "--compare-folders=a", "-q", "b"))
                .extracting("exit", "stderr")
                .containsExactly(0, "");

        Octa.Result incomplete = octa.run("--compare-folders", "a", "b", "--max-files", "1");
        assertThat(incomplete.exit()).isEqualTo(2);
        assertThat(incomplete.stdout()).contains("keep\tsame");
        assertThat(incomplete.stderr()).contains("warning: b has more files than the limit of 1", "incomplete");
    }

    @ParameterizedTest
    @ValueSource(strings = {"C", "tr_TR.ISO-8859-9"})
    void namesSurviveAnyLocaleAndMayLookLikeOptionsOfJava(String locale) throws IOException {
        folder(root.resolve("-Dä=1"), "größe=1");
        folder(root.resolve("-Xmx1k"), "größe=2");
        assertThat(octa.with("LANG", locale).run("-qf", "paths", "--compare-folders", "--", "-Dä=1", "-Xmx1k"))
                .isEqualTo(new Octa.Result(1, "größe\n", ""));
    }

    @Test
    void helpIsOneScreenAndEachActionShowsItsOwnOptions() {
        Octa.Result help = octa.with("COLUMNS", "80").run("--help");
        assertThat(help.exit()).isZero();
        assertThat(help.stdout().lines())
                .hasSizeLessThanOrEqualTo(24)
                .allSatisfy(line -> assertThat(line).hasSizeLessThanOrEqualTo(80));
        assertThat(help.stdout()).contains("--compare-folders", "--snapshot", "--mcp");
        assertThat(octa.run("--compare-folders", "--help").stdout())
                .contains("Example: octa --compare-folders", "--one-way", "--quiet")
                .doesNotContain("--baseline", "duckdb");
        assertThat(octa.run("-h", "--snapshot").stdout()).contains("Example: octa --snapshot", "--overwrite");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--compare-folders c d", "--compare-data c d", "--schema-drift d"})
    void everyQuestionTakesEitherDepthAndMarksAnIncompleteAnswerAlike(String call) throws IOException {
        folder(root.resolve("c"), "t.csv=n\n1\n");
        folder(root.resolve("d"), "t.csv=n\n1\n", "sub/t.csv=m\nx\n");
        assertThat(octa.run((call + " --recursive").split(" ")).exit()).isOne();
        assertThat(octa.run((call + " --no-recursive").split(" ")).exit()).isZero();

        Files.createSymbolicLink(root.resolve("d/gone.csv"), Path.of("nothing"));
        Octa.Result result = octa.run((call + " --recursive -f table").split(" "));
        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.stdout()).startsWith("? ");
    }

    @Test
    void aSnapshotOfTheTopLevelSaysSoInItsHeader() throws IOException {
        folder(root.resolve("a"), "sub/deep=1");
        assertThat(octa.run("--snapshot", "a", "--output", "-", "--no-recursive")
                        .stdout())
                .contains("\"exclude\":[\"*/\"]", "keep")
                .doesNotContain("deep");
    }

    @Test
    void theVersionPrintsWhateverTheSettingsAre() {
        octa = octa.with("OCTA_NETWORK_RETRIES", "many");
        assertThat(octa.run("--version").stdout()).matches("octa \\d+\\.\\d+\\.\\d+\n");
    }

    @Test
    void namesStayWholeUnderAnyLocaleAndAnAtSignIsAPath() throws IOException {
        folder(root.resolve("@größe"), "日本=1");
        Files.writeString(root.resolve("größe"), "--version");
        Octa.Result result = octa.with("LANG", "C").with("LC_ALL", "C").run("--compare-folders", "@größe", "~/b");
        assertThat(result.stdout()).contains("日本\tmissing\t@größe\tb");
    }

    @Test
    void settingsComeFromTheConfigFolderAndNeverFromTheWorkingDirectory() throws IOException {
        folder(root.resolve("a"), "more=1");
        folder(root.resolve("config"));
        Files.writeString(root.resolve(".env"), "A=C:\\users\\x\nOCTA_COMPARE_MAX_FILES=1\n");
        Files.writeString(
                root.resolve("config/application.properties"),
                "octa.compare.max-files=1\nquarkus.banner.enabled=\\u\n");
        Files.writeString(root.resolve(".hotspotrc"), "+PrintCompilation\n");
        Octa.Result plain =
                octa.with("QUARKUS_LOG_LEVEL", "nonsense").run("--compare-folders", "a", "b", "-q", "-f", "json");
        assertThat(plain).extracting("exit", "stderr").containsExactly(1, "");
        assertThat(plain.json().get("complete").asBoolean()).isTrue();

        Files.move(root.resolve("config"), folder(root.resolve(".config")).resolve("octa"));
        Files.writeString(root.resolve(".config/octa/application.properties"), "octa.compare.max-files=1\n");
        assertThat(octa.run("--compare-folders", "a", "b").exit()).isEqualTo(2);
        assertThat(octa.run("--compare-folders", "a", "b", "--max-files", "2").exit())
                .isEqualTo(1);
        assertThat(octa.with("OCTA_MCP_READ_ONLY", "maybe").run("--mcp").failure())
                .contains("octa.mcp.read-only");
    }

    @Test
    void aClosedPipeEndsTheRunQuietly() throws IOException {
        for (int i = 0; i < 2000; i++) {
            folder(root.resolve("a"), "x".repeat(200) + i + "=");
        }
        Octa.Result result = octa.shell("octa --compare-folders a b | head -1; exit ${PIPESTATUS[0]}");
        assertThat(result).extracting("exit", "stderr").containsExactly(141, "");
    }

    @Test
    void aFullDiskIsAFailure() {
        assumeTrue(Files.exists(Path.of("/dev/full")));
        assertThat(octa.shell("octa --compare-folders a b >/dev/full").failure())
                .contains("no space left");
    }

    @Test
    void rowsStreamOutAndCtrlCStopsTheRun() throws Exception {
        Trees.hole(root.resolve("a/zeros"), 1L << 40);
        Trees.hole(root.resolve("b/zeros"), 1L << 40);
        // A shell that runs the tests in the background has them ignore SIGINT.
        List<String> command = new ArrayList<>(List.of("perl", "-e", "$SIG{INT} = 'DEFAULT'; exec @ARGV"));
        command.addAll(Octa.command("--compare-folders", "a", "b"));
        Process process = octa.process(command).start();
        try {
            assertThat(process.inputReader().lines().limit(2).toList().getLast())
                    .startsWith("keep\tsame");
            assertThat(new ProcessBuilder("bash", "-c", "kill -INT " + process.pid())
                            .start()
                            .waitFor())
                    .isZero();
            assertThat(process.waitFor(30, TimeUnit.SECONDS)).isTrue();
            assertThat(process.exitValue()).isEqualTo(130);
            assertThat(process.errorReader().lines())
                    .singleElement()
                    .asString()
                    .contains("interrupted; stopped after 1 of 2 paths");
        } finally {
            process.destroyForcibly();
        }
    }

    @Test
    void aTerminalGetsTheTableInColourUnlessNoColorIsSet() {
        assumeTrue(System.getProperty("os.name").equals("Linux"), "the flags of script(1) are those of util-linux");
        String onATerminal =
                "SHELL=$BASH script -qec \"$(printf '%q ' \"${app[@]}\") --compare-folders a b\" /dev/null";
        assertThat(octa.shell(onATerminal).stdout()).contains("\033[1;32m✓ The folders match");
        assertThat(octa.with("NO_COLOR", "1").shell(onATerminal).stdout())
                .contains("✓ The folders match")
                .doesNotContain("\033[0m");
    }

    @Test
    void verboseAddsTheStackTrace() {
        assertThat(octa.run("--compare-folders", "a", "nowhere", "-v").stderr())
                .contains("no such file or folder", "    at octa.");
    }
}
