package octa.manifest.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static octa.Trees.folder;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import octa.Trees;
import octa.compare.Comparing;
import octa.error.OctaException;
import octa.manifest.Manifests;
import octa.run.Run;
import octa.storage.TestStorage;
import octa.storage.listing.LinkMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SnapshotTest {
    private static final Path VERSION_1 = Path.of("src/test/resources/snapshots/version-1.octa");
    private static final Path VERSION_2 = Path.of("src/test/resources/snapshots/version-2.octa");

    @TempDir
    Path root;

    static SnapshotTaker.Taken take(Path folder, Path output, boolean overwrite, String... exclude) {
        return new SnapshotTaker(TestStorage.local(), () -> Manifests.MAPPER)
                .take(
                        new SnapshotRequest(
                                folder.toString(),
                                output.toString(),
                                overwrite,
                                List.of(),
                                List.of(exclude),
                                LinkMode.FOLLOW,
                                0),
                        TestStorage.ANYWHERE,
                        new Run());
    }

    private static void read(String text) throws IOException {
        Manifests.read(Manifests.SNAPSHOT, "s.octa", text.getBytes(UTF_8));
    }

    private Path sampleFolder() throws IOException {
        Path folder = folder(root.resolve("dist"), "index.html=<p>", "empty=", "cafe\u0301/😀 \"x\"\n=1", "skip.tmp=1");
        Files.writeString(Trees.rawName(folder, "bad%FF"), "2");
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.toList()) {
                Files.setLastModifiedTime(file, FileTime.from(Instant.parse("2026-10-14T09:10:00.5Z")));
            }
        }
        return folder;
    }

    @Test
    void aVersion1SnapshotStillMatchesItsFolder() throws IOException {
        Comparing.Outcome outcome = Comparing.of(VERSION_1, sampleFolder()).run();
        assertThat(outcome.result().identical()).isTrue();
        assertThat(outcome.rows()).hasSize(4);
        assertThat(outcome.result().labels()).containsExactly("version-1.octa", "dist");
        assertThat(outcome.warningCodes()).containsExactly("snapshot-filters");
    }

    @Test
    void filesAreWrittenAsInVersion1() throws IOException {
        Path output = root.resolve("s");
        assertThat(take(sampleFolder(), output, false, "*.tmp"))
                .isEqualTo(new SnapshotTaker.Taken(output.toString(), 4, 5));
        assertThat(Files.readAllLines(output).subList(1, 6))
                .isEqualTo(Files.readAllLines(VERSION_1).subList(1, 6));
    }

    @Test
    void aSnapshotNeverListsItselfAndIsLeftOutOfItsFolder() throws IOException {
        Path folder = folder(root.resolve("dist"), "sub/a=1");
        Path output = folder.resolve("sub/s.octa");
        take(folder, output, false);
        assertThat(take(folder, output, true).fileCount()).isEqualTo(1);
        assertThat(Comparing.of(output, folder).run().statuses()).containsExactly("sub/a same");
    }

    @Test
    void aSnapshotsOwnPathIsLeftOutOfEverySide() throws IOException {
        Path a = folder(root.resolve("a"), "x=1");
        Path b = folder(root.resolve("b"), "x=1");
        Path own = a.resolve("s.octa");
        take(a, own, false);
        Path copy = Files.copy(own, b.resolve("s.octa"));
        for (Comparing comparing : List.of(Comparing.of(own, a, b), Comparing.of(own, b), Comparing.of(copy, a))) {
            assertThat(comparing.run().statuses()).containsExactly("x same");
        }
    }

    @Test
    void aFileThatOnlyClaimsToBeEmptyFailsTheSnapshot() throws IOException {
        assumeTrue(Files.exists(Path.of("/proc/version")));
        Path folder = folder(root.resolve("dist"));
        Files.createSymbolicLink(folder.resolve("made"), Path.of("/proc/version"));
        assertThatThrownBy(() -> take(folder, root.resolve("s"), false))
                .hasMessageContaining("no snapshot was written");
    }

    @Test
    void linksAreRecordedInVersion2AndTheirModeAppliesToTheComparison() throws IOException {
        Path folder = folder(root.resolve("dist"), "a=1");
        Files.createSymbolicLink(folder.resolve("volume"), Path.of("/not/mounted"));
        var written = new ByteArrayOutputStream();
        new SnapshotTaker(TestStorage.local(), () -> Manifests.MAPPER)
                .take(
                        new SnapshotRequest(
                                folder.toString(), "stdout", false, List.of(), List.of(), LinkMode.COMPARE, 0),
                        TestStorage.ANYWHERE,
                        new Run(),
                        written);
        assertThat(written.toString(UTF_8)).startsWith("{\"octa_snapshot\":2,");
        for (Path snapshot : List.of(Files.write(root.resolve("s"), written.toByteArray()), VERSION_2)) {
            Comparing.Outcome outcome = Comparing.of(snapshot, folder).run();
            assertThat(outcome.statuses()).containsExactly("a same", "volume same");
            assertThat(outcome.warningCodes()).containsExactly("snapshot-links");
            assertThat(outcome.result().scope().links()).isEqualTo(LinkMode.COMPARE);
        }
    }

    @Test
    void onlyASnapshotIsReplacedAndOnlyWhenAsked() throws IOException {
        Path folder = folder(root.resolve("dist"), "a=1");
        take(folder, root.resolve("s"), false);
        assertThatThrownBy(() -> take(folder, root.resolve("s"), false)).hasMessageContaining("--overwrite");
        assertThatThrownBy(() -> take(folder, folder.resolve("a"), true)).hasMessageContaining("not a snapshot");
        assertThatThrownBy(() -> take(folder, folder, true)).hasMessageContaining("not a snapshot");
        assertThatThrownBy(() -> take(folder, root.resolve("no/s"), true))
                .hasMessageContaining("its folder does not exist");
        assertThat(folder.resolve("a")).hasContent("1");
    }

    @Test
    void aFileThatCannotBeReadFailsTheCallAndKeepsTheOldSnapshot() throws IOException {
        Path folder = folder(root.resolve("dist"), "a=1");
        Path output = folder(root.resolve("out")).resolve("s");
        take(folder, output, false);
        String old = Files.readString(output);
        Files.createSymbolicLink(folder.resolve("volume"), Path.of("/not/mounted"));
        assertThatThrownBy(() -> take(folder, output, true))
                .hasMessageContainingAll("volume", "no snapshot was written");
        assertThat(output).hasContent(old);
        assertThat(output.getParent().toFile().list()).containsExactly("s");
    }

    @Test
    void aSnapshotCutAnywhereIsRefusedWithItsLine() throws IOException {
        String whole = Files.readString(VERSION_1).strip();
        for (int end = 0; end < whole.length(); end++) {
            String cut = whole.substring(0, end);
            assertThatThrownBy(() -> read(cut))
                    .isInstanceOf(OctaException.class)
                    .hasMessageMatching("s.octa, line \\d: .*");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "octa_snapshot":1   | "octa_snapshot":3          | line 1: .*upgrade octa
            ["*.tmp"]           | ["[a"]                     | line 1: .*not closed.*
            ["*.tmp"]           | [1]                        | line 1: .*exclude.*
            YmFk/w==            | YmFk/g==                   | line 2: .*path.*
            "size":0            | "size":-1                  | line 4: .*size.*
            "size":0            | "size":"0"                 | line 4: .*size.*
            "size":0            | "size":0,"size":1          | line 4: .*JSON
            "size":0            | "size":99999999999999999999 | line 4: .*JSON
            "blake3":"af13      | "blake3":"zz13             | line 4: .*blake3.*
            "path":"empty"      | "path":"index.html"        | line 5: .*repeated.*
            "file_count":4      | "file_count":5             | line 6: .*file_count.*
            "file_count":4}     | "file_count":4}{}          | line 6: .*more follows.*
            """)
    void aSnapshotEditedIntoNonsenseIsRefusedWithItsLine(String from, String to, String message) throws IOException {
        String edited = Files.readString(VERSION_1).replace(from, to);
        assertThatThrownBy(() -> read(edited)).hasMessageMatching("s.octa, " + message);
    }

    @Test
    void aSnapshotThatPassedThroughWindowsStillOpens() throws IOException {
        Path saved = Files.writeString(
                root.resolve("s"), "\uFEFF" + Files.readString(VERSION_1).replace("\n", "\r\n"));
        assertThat(Comparing.of(saved, VERSION_1).run().result().identical()).isTrue();
    }
}
