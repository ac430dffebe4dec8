package octa.manifest.checksums;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import octa.Trees;
import octa.compare.Comparing;
import octa.error.OctaException;
import octa.manifest.ManifestContract;
import octa.manifest.ManifestFormat;
import octa.manifest.Manifests;
import octa.storage.model.Checksum;
import octa.storage.model.Content;
import octa.testing.Commands;
import octa.testing.Tools;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChecksumListTest extends ManifestContract {
    private static final String MD5_OF_1 = "c4ca4238a0b923820dcc509a6f75849b";
    private static final String SIGNED = "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA512\n\nHEX  a\n- HEX  sub/b\n";

    @Override
    protected ManifestFormat format() {
        return Manifests.CHECKSUMS;
    }

    @Override
    protected Path write(Path folder, Path output) {
        return list(folder, "sha256sum", output.resolve("SHA256SUMS"));
    }

    private static Path list(Path folder, String command, Path list) {
        String[] words = command.split(" ", 2);
        String program = Tools.required(words[0], "install it") + (words.length > 1 ? " " + words[1] : "");
        Commands.run(
                folder, Map.of(), "sh", "-c", "find . -type f -exec " + program + " {} + > \"$0\"", list.toString());
        return list;
    }

    private Comparing.Outcome compare(String text, String... files) throws IOException {
        return Comparing.of(Files.writeString(root.resolve("list"), text), Trees.folder(root.resolve("other"), files))
                .run();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "md5sum",
                "sha1sum -b",
                "sha256sum",
                "sha512sum",
                "b3sum",
                "sha256sum --tag",
                "md5sum --tag",
                "sha512sum -z"
            })
    void whatTheToolsWriteMatchesAndShowsAChange(String command) throws IOException {
        Path folder = Trees.folder(
                root.resolve("odd"), "plain=1", "new\nline=2", "back\\slash=3", " lead=4", "*star=5", "d/a (b) c=6");
        Path list = list(folder, command, root.resolve("list"));
        assertThat(Comparing.of(list, folder).run().statuses()).hasSize(6).allMatch(row -> row.endsWith(" same"));
        Files.writeString(folder.resolve(" lead"), "5");
        assertThat(Comparing.of(list, folder).run().statuses())
                .filteredOn(row -> !row.endsWith(" same"))
                .containsExactly(" lead different");
    }

    @Test
    void windowsLineEndsCommentsCapitalsAndLooseSpellingsAreAccepted() throws IOException {
        String text = "\uFEFF# made by hand\r\n\r\n%S *a\r\n%1$s b//./c\r\nMD5(d)= %1$s\r\n\\%1$s  e\\r\n%1$s  ./a"
                .formatted(MD5_OF_1);
        assertThat(compare(text, "a=1", "b/c=1", "d=1", "e\r=1").statuses())
                .hasSize(4)
                .allMatch(row -> row.endsWith(" same"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HEX\ta\nHEX\tsub/b",
                "HEX *a\r\nHEX *.\\sub\\b\r\n",
                "HEX  top/a\nHEX  ./top/sub/b\n",
                "MD5 (top\\a) = HEX\nMD5 (top\\sub\\b) = HEX\n",
                "%%%% HASHDEEP-1.0\n%%%% size,md5,tiger,filename\n## Invoked from: /x,y\n##\n1,HEX,00,/x,y/a\n1,HEX,00,./sub/b\n",
                "%%%% HASHDEEP-1.0\r\n%%%% size,md5,filename\r\n## Invoked from: C:\\x\r\n1,HEX,C:\\x\\a\r\n1,HEX,C:\\x\\sub\\b\r\n",
                SIGNED + "-----BEGIN PGP SIGNATURE-----\n\nAAAA\n-----END PGP SIGNATURE-----\n"
            })
    void listsAsOtherToolsWriteThemMatchAndShowAChange(String text) throws IOException {
        for (String charset : List.of("UTF-8", "UTF-16LE", "UTF-16BE")) {
            byte[] bytes = ("\uFEFF" + text.replace("HEX", MD5_OF_1)).getBytes(Charset.forName(charset));
            Path folder = Trees.folder(root.resolve(charset), "a=1", "sub/b=2");
            assertThat(Comparing.of(Files.write(root.resolve("list"), bytes), folder)
                            .run()
                            .statuses())
                    .containsExactly("a same", "sub/b different");
        }
    }

    @Test
    void aSignedListThatIsCutShortIsRefused() {
        assertThatThrownBy(() -> compare(SIGNED.replace("HEX", MD5_OF_1), "a=1"))
                .hasMessageContaining("cut short");
    }

    @Test
    void aTopFolderStaysIfTheOtherSideHasIt() throws IOException {
        assertThat(compare(MD5_OF_1 + "  top/a\n", "a=1", "top/b=1").statuses())
                .containsExactly("a missing", "top/a missing", "top/b missing");
    }

    @Test
    void onlyABagsManifestHasPercentEscapes() throws IOException {
        byte[] text =
                "%1$s   50%%25%%0A%%250A\n%1$s  5%% %%25\n".formatted(MD5_OF_1).getBytes(UTF_8);
        assertThat(Manifests.read(format(), "manifest-md5.txt", text).files())
                .extracting(file -> new String(file.path().toBytes(), UTF_8))
                .containsExactly("50%\n%0A", "5% %25");
        assertThat(Manifests.read(format(), "MD5SUMS", text).files().getFirst().path())
                .hasToString(" 50%25%0A%250A");
    }

    @Test
    void aPathWithTwoChecksumsIsAnError() throws IOException {
        assertThat(compare(MD5_OF_1 + "  a\n" + "0".repeat(32) + "  a\n", "a=1").statuses())
                .containsExactly("a error");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            not a checksum            | expected a checksum
            MD5HEX                    | expected a checksum
            MD5HEX0  a                | a checksum of 33 digits
            MD5HEX  /etc/passwd       | absolute path
            MD5HEX  a/../../b         | has .. in it
            MD5HEX  a/                | names a folder
            \\MD5HEX  a\\q            | an escape other than
            SHA256 (a) = MD5HEX       | has 64 digits
            BLAKE2b-128 (a) = MD5HEX  | BLAKE2b-128 is not one of
            LONG                      | longer than 64 KiB
            """)
    void aBadLineIsRefusedWithItsNumberEvenIfItIsTheFirst(String line, String message) {
        String bad = line.replace("MD5HEX", MD5_OF_1).replace("LONG", "x".repeat(70_000)) + "\n";
        String good = MD5_OF_1 + "  a\n";
        assertThatThrownBy(() -> compare(good + "\n" + bad, "a=1"))
                .isInstanceOf(OctaException.class)
                .hasMessageContainingAll("line 3 ", message);
        assertThatThrownBy(
                        () -> Comparing.of(Files.writeString(root.resolve("MD5SUMS"), bad + good), root.resolve("data"))
                                .run())
                .hasMessageContainingAll("line 1 ", message);
    }

    @Test
    void anEmptyListIsNotAnEmptyFolder() {
        assertThatThrownBy(() -> Comparing.of(
                                Files.createFile(root.resolve("x.sha256")), Trees.folder(root.resolve("none")))
                        .run())
                .hasMessageContaining("names no file");
    }

    @ParameterizedTest
    @CsvSource({"SHA256SUMS,SHA256", "x.sha256,SHA256", "B3SUMS,BLAKE3", "x.b3,BLAKE3", "batch-b3.txt,SHA256 BLAKE3"})
    void theListsNameMaySayWhichAlgorithmItIs(String name, String algorithms) throws IOException {
        var read = Manifests.read(format(), name, ("0".repeat(64) + "  a").getBytes(UTF_8));
        assertThat(((Content.Digest) read.files().getFirst().content()).values())
                .extracting(Checksum::algorithm)
                .extracting(Enum::name)
                .isEqualTo(List.of(algorithms.split(" ")));
    }
}
