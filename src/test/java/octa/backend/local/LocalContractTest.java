package octa.backend.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import octa.backend.BackendContract;
import octa.config.Environment;
import octa.config.Settings;
import octa.run.Run;
import octa.storage.Folder;
import octa.storage.TestStorage;
import octa.storage.model.Entry;
import octa.storage.model.StorageException.Code;
import octa.storage.spi.Backend;
import octa.testing.LocalDisk;
import octa.testing.TestServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalContractTest extends BackendContract {
    @Override
    protected TestServer server() {
        return LocalDisk.shared();
    }

    @Override
    protected Backend backend(Settings settings, Environment environment) {
        return new LocalBackend();
    }

    @Test
    @Override
    protected void namesTheServerThatAnswers() throws IOException {
        put("file", bytes(1));
        assertThat(open(folder).endpoint()).isEqualTo("local");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFileThatChangesDuringTheReadButKeepsItsSizeAndTimeIsNoticed(boolean replaced, @TempDir Path disk)
            throws Exception {
        Path file = Files.writeString(disk.resolve("file"), "before");
        FileTime time = Files.getLastModifiedTime(file);
        Folder root = TestStorage.of(TestStorage.EMPTY, backend(TestStorage.DEFAULTS, TestStorage.EMPTY))
                .open(disk.toString(), TestStorage.ANYWHERE, new Run());
        Entry entry = list(root).getFirst();
        assertThatThrownBy(() -> {
                    try (InputStream in = root.read(entry, 0, entry.size())) {
                        assertThat(in.read()).isEqualTo('b');
                        // The clock of a file system ticks every few milliseconds.
                        Thread.sleep(30);
                        Path written = Files.writeString(replaced ? disk.resolve("new") : file, "after!");
                        Files.setLastModifiedTime(written, time);
                        Files.move(written, file, StandardCopyOption.REPLACE_EXISTING);
                        in.readAllBytes();
                    }
                    root.verifyUnchanged(entry);
                })
                .hasMessage("changed after it was listed");
    }

    @Test
    @Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aFileThatHasBecomeAPipeDoesNotBlock(@TempDir Path disk) throws Exception {
        Path file = Files.writeString(disk.resolve("file"), "1");
        Folder root = TestStorage.of(TestStorage.EMPTY, backend(TestStorage.DEFAULTS, TestStorage.EMPTY))
                .open(disk.toString(), TestStorage.ANYWHERE, new Run());
        Entry entry = list(root).getFirst();
        Files.delete(file);
        assertThat(new ProcessBuilder("mkfifo", file.toString()).start().waitFor())
                .isZero();
        assertUnreadable(root, entry, Code.CHANGED);
    }
}
