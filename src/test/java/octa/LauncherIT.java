package octa;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import octa.testing.Tools;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The checkout's {@code ./octa}, and the installation that {@code scripts/test} makes. */
@Tag("jvm")
class LauncherIT {
    private static final String CHECKOUT = "octa";
    private static final String INSTALLED = "target/installed/bin/octa";

    @TempDir
    Path root;

    @BeforeEach
    void makeTwoFolders() throws IOException {
        if (!Files.exists(Octa.CHECKOUT.resolve(INSTALLED))) {
            throw Tools.missing(INSTALLED, "run scripts/test");
        }
        Trees.folder(root.resolve("ä"), "größe.txt=1");
        Trees.folder(root.resolve("b"), "größe.txt=2");
    }

    @ParameterizedTest
    @ValueSource(strings = {CHECKOUT, INSTALLED})
    void runsThroughLinksInAnyLocaleWhateverJavaHomeSays(String launcher) {
        namesTheFileAndNothingElse(
                with(launcher)
                        .shell(
                                "mkdir bin; ln -s \"$LAUNCHER\" first; ln -s ../first bin/second\n"
                                        + "LANG=C JAVA_HOME=/nowhere PATH=$JAVA_HOME/bin:$PATH bin/second --compare-folders ä b -qf paths"));
    }

    @ParameterizedTest
    @ValueSource(strings = {CHECKOUT, INSTALLED})
    void eachStartUpCacheIsUsable(String launcher) {
        for (String call : List.of("--version", "--mcp", "--compare-folders s3://x --help")) {
            Octa.Result result =
                    with(launcher).with("OCTA_JAVA_OPTS", "-Xshare:on").shell("\"$LAUNCHER\" " + call);
            assertThat(result.exit()).as("%s", result).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"touch lib/app/*.jar", "rm lib/app/*.jsa", "echo damaged >lib/app/local.jsa", "chmod -R a-w ."})
    void anInstallationNeedsNoJdkNoCacheAndNoWriteAccess(String change) {
        namesTheFileAndNothingElse(with(INSTALLED)
                .shell("cp -a \"${LAUNCHER%/bin/octa}/lib/octa\" 'moved here'; (cd 'moved here'; " + change + ")\n"
                        + "mkdir tools; ln -s \"$BASH\" tools/bash; trap 'chmod -R u+w .' EXIT\n"
                        + "env -i PATH=$PWD/tools 'moved here/bin/octa' --compare-folders ä b -qf paths"));
    }

    @Test
    void theInstalledJarIsTheOneThatMavenBuilt() throws IOException {
        assertThat(Files.mismatch(
                        Path.of("target/octa-runner.jar"),
                        Path.of("target/installed/lib/octa/lib/app/octa-runner.jar")))
                .isEqualTo(-1);
    }

    @Test
    void theBuildersPropertiesAreNotBuiltIn() throws IOException {
        try (var jar = FileSystems.newFileSystem(Path.of("target/octa-runner.jar"));
                Stream<Path> generated = Files.list(jar.getPath("io/quarkus/runtime/generated"))) {
            assertThat(generated)
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(Files.readString(file, ISO_8859_1))
                            .doesNotContain("sun.java.command", Octa.CHECKOUT.toString()));
        }
    }

    @Test
    void optionsThatJavaRefusesAreTroubleAndNotADifference() {
        Octa.Result result =
                with(CHECKOUT).with("OCTA_JAVA_OPTS", "-Xmx1k").shell("\"$LAUNCHER\" --compare-folders ä b");
        assertThat(result.failure()).contains("OCTA_JAVA_OPTS", "Too small maximum heap");
    }

    /** Without vector instructions the hasher's loops are compiled another way. */
    @ParameterizedTest
    @ValueSource(
            strings = {"-XX:+IgnoreUnrecognizedVMOptions -XX:UseAVX=0", "-XX:-UseSuperWord", "-XX:TieredStopAtLevel=1"})
    void hashesAreTheSameHoweverTheCodeIsCompiled(String options) {
        Octa octa = with(CHECKOUT);
        octa.shell("seq 9000000 >ä/large; cp ä/large b");
        String call = "\"$LAUNCHER\" --compare-folders ä b --status same -q";
        assertThat(octa.with("OCTA_JAVA_OPTS", options).shell(call).stdout())
                .containsPattern("\t[0-9a-f]{64}")
                .isEqualTo(octa.shell(call).stdout());
    }

    private Octa with(String launcher) {
        return Octa.in(root).with("LAUNCHER", Octa.CHECKOUT.resolve(launcher).toString());
    }

    private static void namesTheFileAndNothingElse(Octa.Result result) {
        assertThat(result).isEqualTo(new Octa.Result(1, "größe.txt\n", ""));
    }
}
