package octa.manifest.archive;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import octa.compare.Comparing;
import octa.error.OctaException;
import octa.manifest.ManifestContract;
import octa.manifest.ManifestFormat;
import octa.manifest.Manifests;
import octa.storage.listing.LinkMode;
import octa.storage.model.Entry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ZipArchiveTest extends ManifestContract {
    @Override
    protected ManifestFormat format() {
        return Manifests.ARCHIVE;
    }

    @Override
    protected Path write(Path folder, Path output) {
        return Shell.make(folder, output.resolve("data.zip"), "zip -qr $OUT .", "zip");
    }

    private Path make(String script, String... programs) {
        return Shell.make(root, root.resolve("made.zip"), script, programs);
    }

    private Comparing against(Path archive) {
        return Comparing.of(archive, root.resolve("data"));
    }

    private static byte[] zip(Charset names, List<String> members) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes, names)) {
            for (String name : members) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write('1');
            }
        }
        return bytes.toByteArray();
    }

    private Manifests.Contents read(byte[] zip) throws IOException {
        return Manifests.read(format(), "x.zip", zip);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"-0 $OUT data", "-fz $OUT data", "-Z bzip2 $OUT data", "$OUT data; echo note | zip -qz $OUT"})
    void whatZipWritesMatchesLinksIncluded(String arguments) {
        Path archive = make("seq 9999 > data/text; ln -s b/large data/soft; zip -qry " + arguments, "zip");
        for (LinkMode links : List.of(LinkMode.FOLLOW, LinkMode.COMPARE)) {
            assertThat(against(archive).links(links).run().statuses())
                    .hasSize(8)
                    .allMatch(row -> row.endsWith(" same"));
        }
    }

    @Test
    void sizesThatFollowTheDataAreRead() {
        assertThat(against(make("zip -qr - data | cat > $OUT", "zip"))
                        .run()
                        .result()
                        .identical())
                .isTrue();
    }

    @Test
    void pythonsLzmaIsRead() {
        Path archive = make("""
                python3 -c "
                import glob, os, zipfile
                with zipfile.ZipFile(os.environ['OUT'], 'w', zipfile.ZIP_LZMA) as z:
                    for name in glob.glob('data/**', recursive=True): z.write(name)"
                """, "python3");
        assertThat(against(archive).run().result().identical()).isTrue();
    }

    @Test
    void windowsNamesAreTranslated() throws IOException {
        assertThat(read(zip(Charset.forName("IBM437"), List.of("sub\\caf\u00e9")))
                        .files())
                .extracting(file -> file.path().toString())
                .containsExactly("sub/caf\u00e9");
    }

    @ParameterizedTest
    @CsvSource({"GBK, \u62a5\u544a.txt", "IBM866, \u043e\u0442\u0447\u0435\u0442", "EUC-KR, \ubcf4\uace0"})
    void aNameInAnotherCodePageIsAnErrorAndNotAMissingFile(String charset, String name) throws IOException {
        var read = read(zip(Charset.forName(charset), List.of(name, "plain")));
        assertThat(read.files()).hasSize(1);
        assertThat(read.gaps()).hasSize(1);
    }

    @Test
    void moreMembersThanSixteenBitsCountAreAllRead() throws IOException {
        assertThat(read(zip(
                                UTF_8,
                                IntStream.range(0, 66_000)
                                        .mapToObj(Integer::toString)
                                        .toList()))
                        .files())
                .hasSize(66_000);
    }

    @Test
    void anEncryptedOrDamagedMemberIsAnErrorOfItsOwn() throws IOException {
        Path archive = make("zip -qr0 $OUT data -x data/a; zip -q -P secret $OUT data/a", "zip");
        byte[] bytes = Files.readAllBytes(archive);
        bytes[bytes.length / 2] ^= 1;
        assertThat(against(Files.write(archive, bytes)).run().statuses())
                .filteredOn(row -> !row.endsWith(" same"))
                .containsExactly("a error", "b/large error");
    }

    @Test
    void aRepeatedNameIsAnErrorAndOneThatLeavesTheFolderIsRefused() throws IOException {
        assertThat(read(zip(UTF_8, List.of("a", "./a"))).gaps()).containsExactly("a io-error");
        assertThatThrownBy(() -> read(zip(UTF_8, List.of("..\\a")))).hasMessageContaining("has .. in it");
        assertThatThrownBy(() -> read(zip(UTF_8, List.of("/a")))).hasMessageContaining("absolute path");
    }

    @Test
    void membersThatShareTheirBytesAreRefused() throws IOException {
        byte[] zip = zip(UTF_8, List.of("a", "b"));
        int second = new String(zip, ISO_8859_1).lastIndexOf("PK\1\2");
        ByteBuffer.wrap(zip).order(LITTLE_ENDIAN).putInt(second + 42, 0);
        assertThatThrownBy(() -> read(zip)).hasMessageContaining("overlaps");
    }

    @Test
    void everyCutIsRefusedEvenJustAfterAZipInside() throws IOException {
        byte[] whole = Files.readAllBytes(make("zip -q inner.zip data/a; zip -q0 $OUT inner.zip", "zip"));
        for (int end = 4; end < whole.length; end++) {
            byte[] cut = Arrays.copyOf(whole, end);
            assertThatThrownBy(() -> read(cut)).hasMessageContaining("cut short");
        }
    }

    @Test
    void noDamagedByteChangesAFilesContentUnnoticed() throws IOException {
        byte[] whole = Files.readAllBytes(make("seq 99 > data/a; zip -q -fz $OUT data/a data/a.b", "zip"));
        var sound = read(whole).files().stream().map(Entry::content).toList();
        for (int at = 0; at < whole.length; at++) {
            for (int bit : new int[] {1, 0x80}) {
                byte[] damaged = whole.clone();
                damaged[at] ^= (byte) bit;
                try {
                    Manifests.Contents found = read(damaged);
                    assertThat(sound)
                            .containsAll(
                                    found.files().stream().map(Entry::content).toList());
                    assertThat(found.files().size()
                                    + found.gaps().size()
                                    + found.links().size())
                            .isEqualTo(2);
                } catch (OctaException refused) {
                    assertThat(refused).hasMessageStartingWith("x.zip: ");
                }
            }
        }
    }
}
