package octa.cli;

import static octa.Trees.folder;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import octa.Octa;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Folders and files that the user may not read. */
class PermissionsIT {
    /** Root reads everything, unless it gives that right up. */
    private static final String AS_A_USER =
            "[[ $EUID == 0 ]] && app=(setpriv --bounding-set=-dac_override,-dac_read_search \"${app[@]}\"); ";

    @TempDir
    Path root;

    @BeforeEach
    void twoEqualFolders() throws IOException {
        folder(root.resolve("a"), "keep=1", "key=1", "private/x=1");
        folder(root.resolve("b"), "keep=1", "key=1", "private/x=1");
    }

    private Octa.Result without(String paths, String args) {
        return Octa.in(root)
                .shell(AS_A_USER + "chmod 0 " + paths + "; octa " + args + "; code=$?; chmod 700 " + paths
                        + "; exit $code");
    }

    @Test
    void whatCannotBeListedOrReadIsAnErrorAndNotMissing() {
        Octa.Result result = without("a/private a/key", "--compare-folders a b -f json -q");
        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.json().get("rows"))
                .map(row -> row.get(0).asText() + " " + row.get(1).asText())
                .containsExactly("keep same", "key error", "private/x error");
        assertThat(result.json().get("errors").get(1))
                .hasToString(
                        "{\"folder\":\"a\",\"path\":\"private\",\"code\":\"permission-denied\",\"reason\":\"permission denied\"}");
        assertThat(result.stderr().lines())
                .containsExactly("octa: a/key: permission denied", "octa: a/private: permission denied");
    }

    @Test
    void aRootThatCannotBeListedFailsTheCall() {
        assertThat(without("a", "--compare-folders a b").failure()).endsWith("/a: permission denied");
    }

    @Test
    void anExcludedFolderIsNotWalked() {
        assertThat(without("a/private", "--compare-folders a b --exclude private")
                        .exit())
                .isZero();
    }

    @Test
    void anUnreadableFileFailsASnapshot() {
        assertThat(without("a/key", "--snapshot a --output s").failure()).contains("a/key: permission denied");
        assertThat(root.toFile().list()).containsOnly("a", "b");
    }
}
