package octa.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import octa.Trees;
import octa.compare.Comparing;
import octa.compare.model.CompareRequest;
import octa.error.OctaException;
import octa.hash.Oracle;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every kind of file that stands for a folder must do. The format must be in {@link Manifests#FORMATS}. */
public abstract class ManifestContract {
    private static final byte[] LARGE = Oracle.randomBytes(20_000, 1);

    @TempDir
    protected Path root;

    private Path folder;
    private Path manifest;

    protected abstract ManifestFormat format();

    /** Writes a file into {@code output}, which is an empty folder, that stands for {@code folder}. Returns the file. */
    protected abstract Path write(Path folder, Path output) throws Exception;

    @BeforeEach
    void aFolderAndItsManifest() throws Exception {
        folder = Trees.folder(root.resolve("data"), "a=1", "a.b=22", "b/empty=", "b/sp ace/caf\u00e9=3", "z.tmp=4");
        Trees.write(folder.resolve("b/large"), LARGE);
        manifest = write(folder, Trees.folder(root.resolve("out")));
    }

    @Test
    void noOtherFormatClaimsIt() throws IOException {
        byte[] whole = Files.readAllBytes(manifest);
        byte[] head = Arrays.copyOf(whole, Math.min(whole.length, ManifestFormat.HEAD));
        assertThat(Manifests.FORMATS)
                .filteredOn(format -> format.recognises(manifest.getFileName().toString(), head))
                .map(ManifestFormat::kind)
                .containsExactly(format().kind());
    }

    @Test
    void itClaimsNoOrdinaryFile() {
        for (byte[] head : List.of(new byte[0], "id,name\n1,x\n".getBytes(UTF_8), "{\"a\":1}".getBytes(UTF_8), LARGE)) {
            assertThat(format().recognises("data.bin", head)).isFalse();
        }
    }

    @Test
    void itMatchesItsFolderOnEitherSide() {
        for (Comparing comparing : List.of(Comparing.of(manifest, folder), Comparing.of(folder, manifest))) {
            Comparing.Outcome outcome = comparing.run();
            assertThat(outcome.statuses())
                    .containsExactly(
                            "a same",
                            "a.b same",
                            "b/empty same",
                            "b/large same",
                            "b/sp ace/caf\u00e9 same",
                            "z.tmp same");
            assertThat(outcome.result().identical()).isTrue();
        }
    }

    @Test
    void itShowsEveryKindOfChange() throws IOException {
        byte[] changed = LARGE.clone();
        changed[changed.length - 1] ^= 1;
        Trees.write(folder.resolve("b/large"), changed);
        Trees.folder(folder, "a.b=222", "b/empty=1", "new=1");
        Files.delete(folder.resolve("a"));
        assertThat(Comparing.of(manifest, folder).run().statuses())
                .filteredOn(row -> !row.endsWith(" same"))
                .containsExactly("a missing", "a.b different", "b/empty different", "b/large different", "new missing");
    }

    @Test
    void filtersAndDepthApplyToIt() {
        assertThat(Comparing.of(manifest, folder)
                        .filtered(List.of(), List.of("*.tmp"))
                        .with(CompareRequest.Option.NO_RECURSIVE)
                        .run()
                        .statuses())
                .containsExactly("a same", "a.b same");
    }

    @Test
    void itIsLeftOutOfTheFolderThatHoldsIt() throws IOException {
        Path inside = Files.move(manifest, folder.resolve(manifest.getFileName()));
        assertThat(Comparing.of(inside, folder).run().result().identical()).isTrue();
    }

    @Test
    void cutInTheMiddleItNeverMatches() throws IOException {
        byte[] whole = Files.readAllBytes(manifest);
        for (int end : new int[] {1, whole.length / 7, whole.length / 3, whole.length / 2}) {
            Files.write(manifest, Arrays.copyOf(whole, end));
            try {
                assertThat(Comparing.of(manifest, folder).run().result().identical())
                        .isFalse();
            } catch (OctaException refused) {
                assertThat(refused).hasMessageContaining(manifest.toString());
            }
        }
    }
}
