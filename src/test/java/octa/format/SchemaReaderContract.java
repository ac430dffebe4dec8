package octa.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import octa.run.Run;
import octa.schema.Column;
import octa.storage.model.StorageException;
import org.junit.jupiter.api.Test;

/** What holds for every format's reader. Each format has one subclass, which supplies small samples. */
public abstract class SchemaReaderContract {
    /** Half of the tests' heap. A small file that costs more was believed about a length. */
    private static final long MAX_ALLOCATION = 128 << 20;

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** A valid file, and its columns written as {@code "id: Int64"}. */
    public static final class Sample {
        private final String extension;
        private final byte[] bytes;
        private final List<String> columns;

        public Sample(String extension, byte[] bytes, List<String> columns) {
            this.extension = extension;
            this.bytes = bytes;
            this.columns = columns;
        }
    }

    protected abstract SchemaReader reader();

    protected abstract List<Sample> samples() throws Exception;

    /** A reader that takes milliseconds for each file may cut at every n-th byte only. */
    protected int cutStep() {
        return 1;
    }

    /** How many copies of each sample get flipped bytes. */
    protected int flipRounds() {
        return 1000;
    }

    @Test
    void eachSampleGivesItsColumns() throws Exception {
        assertThat(samples()).isNotEmpty();
        for (Sample sample : samples()) {
            assertThat(reader().extensions()).contains(sample.extension);
            assertThat(columns(sample.extension, sample.bytes)).isEqualTo(sample.columns);
        }
    }

    @Test
    void aFileCutAtAnyPointGivesItsColumnsOrIsRefusedWithAReason() throws Exception {
        for (Sample sample : samples()) {
            for (int length = 1; length < sample.bytes.length; length += cutStep()) {
                String damage = "cut to " + length + " bytes";
                // What is left of a text file is a table of its own, from which other types may be inferred.
                if (readsOrRefuses(sample.extension, Arrays.copyOf(sample.bytes, length), damage)
                        instanceof FileSchema.Stored stored) {
                    assertThat(stored.schema().columns())
                            .as(damage)
                            .map(Column::toString)
                            .isEqualTo(sample.columns);
                }
            }
        }
    }

    @Test
    void aFileWithFlippedBytesIsReadOrRefusedWithAReason() throws Exception {
        for (Sample sample : samples()) {
            for (int seed = 0; seed < flipRounds(); seed++) {
                readsOrRefuses(sample.extension, flipped(sample.bytes, seed), "flipped with seed " + seed);
            }
        }
    }

    @Test
    void aFailureOfTheStoragePassesThroughUnchanged() throws Exception {
        for (Sample sample : samples()) {
            var whole = new MemoryFile("sample." + sample.extension, sample.bytes);
            read(sample.extension, whole);
            for (int eighth = 0; eighth < 8; eighth++) {
                var failure = new StorageException(StorageException.Code.UNREACHABLE, "connection reset");
                var file = new MemoryFile(whole.name(), sample.bytes)
                        .failingAfter(whole.bytesRead() * eighth / 8, failure);
                assertThatThrownBy(() -> read(sample.extension, file)).isSameAs(failure);
            }
        }
    }

    @Test
    void recognisingTakesAHeadOfAnyLength() throws Exception {
        for (Sample sample : samples()) {
            for (int length = 0; length <= SchemaReader.MAGIC_LENGTH; length++) {
                reader().recognises(Arrays.copyOf(sample.bytes, length));
                assertThat(reader().recognises(new byte[length])).isFalse();
            }
        }
    }

    /** Also checks that the reader closed the streams that it opened. */
    protected final FileSchema read(String extension, MemoryFile file) throws IOException {
        try {
            return reader().read(file, ReadOptions.defaults(extension), new Run());
        } finally {
            assertThat(file.openStreams()).as("streams left open").isZero();
        }
    }

    protected final List<String> columns(String extension, byte[] bytes) throws IOException {
        return read(extension, new MemoryFile("sample." + extension, bytes)).schema().columns().stream()
                .map(Column::toString)
                .toList();
    }

    protected final FormatException assertRefused(String extension, byte[] bytes, FormatException.Code code) {
        return assertRefused(extension, new MemoryFile("sample." + extension, bytes), code);
    }

    protected final FormatException assertRefused(String extension, MemoryFile file, FormatException.Code code) {
        var refusal = assertThrows(FormatException.class, () -> read(extension, file));
        assertThat(refusal.code()).as(refusal.reason()).isEqualTo(code);
        return refusal;
    }

    /** Null for a file that is refused. */
    private FileSchema readsOrRefuses(String extension, byte[] bytes, String damage) {
        FileSchema found = null;
        long before = THREADS.getCurrentThreadAllocatedBytes();
        try {
            found = read(extension, new MemoryFile("sample." + extension, bytes));
        } catch (FormatException refusal) {
            assertThat(refusal.reason()).as(damage).isNotBlank().doesNotContain("Exception", "java.");
        } catch (IOException | RuntimeException | Error other) {
            throw new AssertionError("the ." + extension + " sample, " + damage + ", failed without a reason", other);
        }
        assertThat(THREADS.getCurrentThreadAllocatedBytes() - before)
                .as("bytes allocated for the .%s sample, %s", extension, damage)
                .isLessThan(MAX_ALLOCATION);
        return found;
    }

    /** Single bits, whole bytes, and runs of 0xFF, which turn a length into an absurd one. */
    private static byte[] flipped(byte[] original, int seed) {
        var random = new SplittableRandom(seed);
        byte[] bytes = original.clone();
        for (int flips = 1 + random.nextInt(3); flips > 0; flips--) {
            int at = random.nextInt(bytes.length);
            switch (random.nextInt(3)) {
                case 0 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
                case 1 -> bytes[at] = (byte) random.nextInt(256);
                default -> Arrays.fill(bytes, at, Math.min(bytes.length, at + 1 + random.nextInt(4)), (byte) 0xFF);
            }
        }
        return bytes;
    }
}
