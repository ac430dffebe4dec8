package octa.manifest.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import octa.Trees;
import octa.compare.Comparing;
import octa.error.OctaException;
import octa.manifest.ManifestContract;
import octa.manifest.ManifestFormat;
import octa.manifest.Manifests;
import octa.storage.listing.LinkMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TarArchiveTest extends ManifestContract {
    private static final String LONG = "n".repeat(120);

    @Override
    protected ManifestFormat format() {
        return Manifests.ARCHIVE;
    }

    @Override
    protected Path write(Path folder, Path output) {
        return Shell.make(folder, output.resolve("data.tgz"), "tar czf $OUT .", "tar");
    }

    private Path make(String script, String... programs) {
        return Shell.make(root, root.resolve("made.tar"), script, programs);
    }

    private Comparing against(Path archive) {
        return Comparing.of(archive, root.resolve("data"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"cat", "gzip", "bzip2", "xz", "zstd", "lz4"})
    void eachCompressionIsReadInSeveralStreamsAndNoCutIsMissed(String program) throws IOException {
        Path archive = make(
                "tar -c -b1 -f whole data; (head -c 9000 whole | $P; tail -c +9001 whole | $P) > $OUT"
                        .replace("$P", program),
                program);
        assertThat(against(archive).run().result().identical()).isTrue();
        byte[] whole = Files.readAllBytes(archive);
        // A plain archive is whole once the first of its two end markers is.
        int needed = program.equals("cat") ? whole.length - 512 : whole.length;
        for (int end = needed - 1; end > 0; end = (end - 1) / 512 * 512) {
            byte[] cut = Arrays.copyOf(whole, end);
            assertThatThrownBy(() -> Manifests.read(format(), "cut", cut))
                    .as("%d bytes", end)
                    .hasMessageContaining("cut short");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--format=gnu -S",
                "--format=posix -S",
                "--format=posix -S --sparse-version=0.1",
                "-g state",
                "-V label"
            })
    void longAndOddNamesHardLinksAndHolesAreRead(String options) {
        Path archive = make("""
                cd data; mkdir %1$s; echo 1 > %1$s/caf\u00e9; echo 2 > "$(printf '%1$s/bad\\377')"
                ln b/large hard; ln %1$s/caf\u00e9 zz; ln -s %1$s/caf\u00e9 soft
                truncate -s 300000 holes; cat b/large >> holes; truncate -s 700000 holes; truncate -s 9000 hole
                cd ..; tar czf $OUT %2$s data
                """.formatted(LONG, options));
        for (LinkMode links : LinkMode.values()) {
            assertThat(against(archive).links(links).run().statuses())
                    .hasSize(links == LinkMode.SKIP ? 12 : 13)
                    .allMatch(row -> row.endsWith(" same"));
        }
    }

    @Test
    void theOldestFormatAndAnEmptyArchiveGoByTheirName() {
        assertThat(against(make("tar cf $OUT --format=v7 data")).run().result().identical())
                .isTrue();
        assertThat(against(make("tar cf $OUT -T /dev/null")).run().statuses())
                .hasSize(6)
                .allMatch(row -> row.endsWith(" missing"));
    }

    @Test
    void theTopFolderIsKeptIfTheOtherSideHasIt() throws IOException {
        Path archive = make("tar cf $OUT -C data b/empty");
        assertThat(against(archive).run().statuses()).contains("b/empty same");
        assertThat(Comparing.of(archive, Trees.folder(root.resolve("inner"), "empty="))
                        .run()
                        .statuses())
                .containsExactly("empty same");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tar rf $OUT -C data a", "tar rf $OUT -C data ./a", "tar cf $OUT -C data . a"})
    void aRepeatedNameIsAnErrorEvenIfBothAgree(String again) {
        assertThat(against(make("tar cf $OUT -C data .; " + again)).run().statuses())
                .filteredOn(row -> !row.endsWith(" same"))
                .containsExactly("a error");
    }

    @Test
    void aHardLinkToNothingIsAnErrorAndAPipeIsLeftOut() {
        Path archive =
                make("cd data; ln a hard; mkfifo pipe; tar cf $OUT a hard pipe; tar --delete -f $OUT a; rm pipe");
        Comparing.Outcome outcome = against(archive).run();
        assertThat(outcome.statuses()).contains("hard error").noneMatch(row -> row.startsWith("pipe"));
        assertThat(outcome.warningCodes()).contains("special-file");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--format=gnu", "--format=posix"})
    void aPathThatLeavesTheFolderIsRefusedWhateverItsLength(String format) {
        for (String name : new String[] {"/x", "/" + LONG, "../x", "a/../../" + LONG}) {
            Path archive = make("tar cPf $OUT " + format + " --transform 's,.*," + name + ",' data/a");
            assertThatThrownBy(() -> against(archive).run())
                    .hasMessageContaining(name.startsWith("/") ? "is an absolute path" : "has .. in it");
        }
    }

    @Test
    void whatFollowsAnEndMarkerIsNotIgnored() {
        assertThatThrownBy(() -> against(make("(tar c data; tar c out) > $OUT")).run())
                .hasMessageContaining("follows its end marker");
    }

    @Test
    void aCompressedFileThatIsNoTarIsRefused() {
        assertThatThrownBy(() -> against(make("gzip < data/b/large > $OUT")).run())
                .hasMessageContaining("valid tar header");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cat", "gzip", "zstd", "bzip2"})
    void damageIsRefusedInWordsOrReadAsSomeArchive(String program) throws IOException {
        byte[] whole = Files.readAllBytes(make(
                "cd data; ln a " + LONG + "; rm b/large; tar -c -b1 --format=posix . | " + program + " > $OUT",
                program));
        var random = new Random(1);
        int refused = 0;
        for (int i = 0; i < 300; i++) {
            byte[] damaged = whole.clone();
            damaged[random.nextInt(damaged.length)] ^= (byte) (1 << random.nextInt(8));
            try {
                Manifests.read(format(), "x", damaged);
            } catch (OctaException inWords) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(program.equals("cat") ? 50 : 270);
    }
}
