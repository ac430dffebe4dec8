package octa.backend.local;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import octa.Trees;
import octa.compare.Comparing;
import octa.config.Environment;
import octa.config.Settings;
import octa.run.Run;
import octa.storage.Folder;
import octa.storage.Storage;
import octa.storage.TestStorage;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.spi.Backend;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The contract again, through the calls that otherwise start only after many files. */
@EnabledOnOs(OS.LINUX)
class LinuxFilesTest extends LocalContractTest {
    @Override
    protected Backend backend(Settings settings, Environment environment) {
        var backend = new LocalBackend();
        backend.useLinuxCalls();
        return backend;
    }

    @Test
    void aStatusIsTheSameAsThroughNio(@TempDir Path disk) throws IOException {
        Trees.folder(disk, "file=123", "folder/x=1");
        Files.createSymbolicLink(disk.resolve("link"), Path.of("file"));
        for (Path path :
                List.of(disk.resolve("file"), disk.resolve("folder"), disk.resolve("link"), Path.of("/dev/null"))) {
            byte[] start = LocalNames.prefix(path.getParent());
            assertThat(LinuxFiles.load().status(LinuxFiles.WORKING_FOLDER, start, LocalNames.bytes(path), false))
                    .isEqualTo(FileStatus.of(path, LinkOption.NOFOLLOW_LINKS));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"rewritten", "replaced", "removed"})
    void anOpenFileShowsWhatHappenedToItSinceItWasListed(String change, @TempDir Path disk) throws IOException {
        Path file = Trees.folder(disk, "file=123").resolve("file");
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        Folder root = TestStorage.of(TestStorage.EMPTY, backend(TestStorage.DEFAULTS, TestStorage.EMPTY))
                .open(disk.toString(), TestStorage.ANYWHERE, new Run());
        try (InputStream in = root.read(list(root).getFirst(), 0, 3)) {
            assertThat(((Content.Watched) in).isAsListed()).isTrue();
            // The kernel's clock for files may stand still for some milliseconds.
            LockSupport.parkNanos(20_000_000);
            switch (change) {
                case "rewritten" -> Files.setLastModifiedTime(Files.writeString(file, "124"), FileTime.fromMillis(0));
                case "replaced" ->
                    Files.move(Files.writeString(disk.resolve("other"), "123"), file, StandardCopyOption.ATOMIC_MOVE);
                default -> Files.delete(file);
            }
            assertThat(((Content.Watched) in).isAsListed()).isFalse();
        }
    }

    @Test
    void aSmallFileThatChangesAfterItWasListedGetsNoVerdict(@TempDir Path disk) throws IOException {
        Trees.folder(disk, "a/kept=1", "b/kept=1", "a/mended=1", "b/mended=2");
        Files.setLastModifiedTime(disk.resolve("b/mended"), FileTime.fromMillis(0));
        var storage = new Storage(
                List.of(backend(TestStorage.DEFAULTS, TestStorage.EMPTY)),
                TestStorage.connections(TestStorage.EMPTY),
                TestStorage.DEFAULTS,
                TestStorage.EMPTY);
        assertThat(Comparing.of(disk.resolve("a"), disk.resolve("b"))
                        .on(storage)
                        .afterListing(() -> Files.writeString(disk.resolve("b/mended"), "1"))
                        .run()
                        .statuses())
                .containsExactly("kept same", "mended error");
    }

    @Test
    void namesOfDotsAndOfRawBytesAreFiles(@TempDir Path disk) throws IOException {
        Trees.folder(disk, "...=1", ".a=1", "a.=1");
        Files.writeString(Trees.rawName(disk, "bad%FE"), "1");
        Folder root = TestStorage.of(TestStorage.EMPTY, backend(TestStorage.DEFAULTS, TestStorage.EMPTY))
                .open(disk.toString(), TestStorage.ANYWHERE, new Run());
        assertThat(names(root)).containsExactly("...", ".a", "a.", "bad\\xFE");
        for (Entry entry : list(root)) {
            assertThat(readAll(root, entry)).containsExactly('1');
        }
    }
}
