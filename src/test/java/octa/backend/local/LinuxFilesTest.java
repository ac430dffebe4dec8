package octa.backend.local;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import octa.Trees;
import octa.config.Environment;
import octa.config.Settings;
import octa.run.Run;
import octa.storage.Folder;
import octa.storage.TestStorage;
import octa.storage.model.Entry;
import octa.storage.spi.Backend;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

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
