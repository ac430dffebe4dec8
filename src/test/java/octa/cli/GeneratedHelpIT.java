package octa.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import octa.Octa;
import octa.testing.Tools;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The completions and the man page, which must know every option that the help does. */
class GeneratedHelpIT {
    @TempDir
    Path root;

    @BeforeEach
    void writeTheCompletions() {
        assertThat(Octa.in(root)
                        .shell("octa --completions >completions; mkdir folder")
                        .exit())
                .isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "--compare-f, --compare-folders",
        "--schema-drift x -f jsonl, jsonl",
        "--schema-drift x -f d, duckdb",
        "--compare-folders x -f p, paths paths0",
        "--compare-data x -f p, ''"
    })
    void bashCompletesOptionsAndValues(String typed, String completed) {
        Octa.Result result = Octa.in(root)
                .shell("source completions; COMP_WORDS=(octa " + typed + "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); "
                        + "COMP_LINE=\"${COMP_WORDS[*]}\"; _complete_octa 2>/dev/null; echo \"${COMPREPLY[@]}\"");
        assertThat(result.stdout().strip()).isEqualTo(completed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--compare-folders fol", "--snapshot x --output fol"})
    void bashCompletesPaths(String typed) {
        Path script = Tools.required("script", "install util-linux");
        // Readline completes only on a terminal. What it makes of the line is then printed, and not run.
        Octa.Result result = Octa.in(root)
                .shell("printf 'source completions\\nocta " + typed + "\\t\\001echo typed \\nexit\\n' | " + script
                        + " -qc 'bash --norc -i' /dev/null");
        assertThat(result.stdout()).contains("typed octa " + typed + "der/");
    }

    @Test
    void zshTakesTheSameScript() {
        Path zsh = Tools.required("zsh", "install zsh");
        assertThat(Octa.in(root)
                        .shell(zsh + " -fc 'source ./completions; print $_comps[octa]'")
                        .stdout())
                .contains("_complete_octa");
    }

    @Test
    void theManPageHasEveryOptionOfTheHelp() {
        List<String> options = Octa.in(root).options();
        assertThat(options).hasSizeGreaterThan(30);
        assertThat(Octa.in(root).run("--man-page").stdout().replace("\\-", "-"))
                .startsWith(".TH OCTA 1")
                .contains(options);
    }
}
