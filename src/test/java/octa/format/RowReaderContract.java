package octa.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import octa.run.CancelledException;
import octa.run.Run;
import octa.storage.model.StorageException;
import org.junit.jupiter.api.Test;

/** What holds for the rows of every format. Each format has one subclass, which supplies small samples. */
public abstract class RowReaderContract {
    /** A valid file with at least two rows, and those rows. */
    @SuppressWarnings("ArrayRecordComponent")
    public record RowSample(String extension, byte[] bytes, List<List<Value>> rows) {}

    protected abstract RowReader reader();

    protected abstract List<RowSample> samples() throws Exception;

    /** How many damaged copies of each sample are read. */
    protected int rounds() {
        return 200;
    }

    /** False for plain text, in which a cut in the last cell leaves a valid file. */
    protected boolean showsACutInARow() {
        return true;
    }

    @Test
    void eachSampleGivesItsRowsInOrder() throws Exception {
        assertThat(samples()).isNotEmpty();
        for (RowSample sample : samples()) {
            assertThat(rows(sample.extension, sample.bytes)).isEqualTo(sample.rows);
        }
    }

    @Test
    void aCutFileIsRefusedOrGivesItsFirstRows() throws Exception {
        for (RowSample sample : samples()) {
            int step = Math.max(1, sample.bytes.length / rounds());
            for (int length = sample.bytes.length - 1; length > 0; length -= step) {
                try {
                    List<List<Value>> rows = rows(sample.extension, Arrays.copyOf(sample.bytes, length));
                    if (showsACutInARow()) {
                        assertThat(rows).as("cut to %d bytes", length).isEqualTo(sample.rows.subList(0, rows.size()));
                    }
                } catch (FormatException refusal) {
                    assertPlain(refusal);
                }
            }
        }
    }

    @Test
    void aFileWithAFlippedByteFailsOnlyWithAReason() throws Exception {
        for (RowSample sample : samples()) {
            var random = new SplittableRandom(1);
            for (int round = 0; round < rounds(); round++) {
                byte[] bytes = sample.bytes.clone();
                bytes[random.nextInt(bytes.length)] ^= (byte) (1 + random.nextInt(255));
                try {
                    rows(sample.extension, bytes);
                } catch (FormatException refusal) {
                    assertPlain(refusal);
                }
            }
        }
    }

    @Test
    void aFailureOfTheStoragePassesThroughUnchanged() throws Exception {
        for (RowSample sample : samples()) {
            var whole = file(sample.extension, sample.bytes);
            rows(sample.extension, whole);
            for (int eighth = 0; eighth < 8; eighth++) {
                var failure = new StorageException(StorageException.Code.UNREACHABLE, "connection reset");
                var file = file(sample.extension, sample.bytes).failingAfter(whole.bytesRead() * eighth / 8, failure);
                assertThatThrownBy(() -> rows(sample.extension, file)).isSameAs(failure);
            }
        }
    }

    @Test
    void theConsumerCanEndTheRead() throws Exception {
        for (RowSample sample : samples()) {
            var file = file(sample.extension, sample.bytes);
            var options = ReadOptions.defaults(sample.extension);
            FileSchema schema = reader().rowSchema(file, options, new Run());
            var stop = new CancelledException();
            RowConsumer stopping = (_, _) -> {
                throw stop;
            };
            assertThatThrownBy(() -> reader().readRows(file, schema, options, stopping, new Run()))
                    .isSameAs(stop);
            assertThat(file.openStreams()).as("streams left open").isZero();
        }
    }

    protected final List<List<Value>> rows(String extension, byte[] bytes) throws IOException {
        return rows(extension, file(extension, bytes));
    }

    /** Also checks each row's width and number, and that the reader closed the streams that it opened. */
    protected final List<List<Value>> rows(String extension, MemoryFile file) throws IOException {
        var options = ReadOptions.defaults(extension);
        List<List<Value>> rows = new ArrayList<>();
        List<Long> numbers = new ArrayList<>(List.of(1L));
        try {
            FileSchema schema = reader().rowSchema(file, options, new Run());
            RowConsumer keep = (number, cells) -> {
                assertThat(cells).hasSameSizeAs(schema.schema().columns());
                numbers.add(number);
                rows.add(List.of(cells));
            };
            reader().readRows(file, schema, options, keep, new Run());
        } finally {
            assertThat(file.openStreams()).as("streams left open").isZero();
        }
        assertThat(numbers).isSorted();
        return rows;
    }

    protected final FormatException assertRefused(String extension, byte[] bytes, FormatException.Code code) {
        var refusal = assertThrows(FormatException.class, () -> rows(extension, bytes));
        assertThat(refusal.code()).as(refusal.reason()).isEqualTo(code);
        return refusal;
    }

    private static MemoryFile file(String extension, byte[] bytes) {
        return new MemoryFile("sample." + extension, bytes);
    }

    private static void assertPlain(FormatException refusal) {
        assertThat(refusal.reason()).isNotBlank().doesNotContain("Exception", "java.");
    }
}
