package octa.storage.retry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import octa.error.OctaException;
import octa.run.CancelledException;
import octa.run.Run;
import octa.storage.TestStorage;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.Location;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetriesTest {
    private static final byte[] DATA = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
    private static final Location REMOTE = Location.parse("s3://bucket", TestStorage.EMPTY);

    private final Run run = new Run();
    private final Retries retries =
            new Retries(REMOTE, TestStorage.withNetwork(Duration.ofMillis(1), 2).network(), run);
    private final List<Long> offsets = new ArrayList<>();

    /** Ends each body, without a failure, after {@code each} bytes. */
    private class CutBody implements Content.Bytes {
        private final int each;

        CutBody(int each) {
            this.each = each;
        }

        @Override
        public InputStream open(Entry entry, long offset, long length) {
            offsets.add(offset);
            return new ByteArrayInputStream(DATA, (int) offset, each);
        }
    }

    private static Content.Bytes failing(Code code) {
        return (_, _, _) -> {
            throw new StorageException(code, "no");
        };
    }

    private byte[] read(String name, Content.Bytes bytes) throws IOException {
        var entry = new Entry(EntryPath.of(name), DATA.length, 0, null, List.of(), bytes);
        try (InputStream in = retries.read(bytes, entry, 0, Content.TO_END)) {
            return in.readAllBytes();
        }
    }

    private void failToRead(String name) {
        assertThatThrownBy(() -> read(name, failing(Code.UNAVAILABLE))).isInstanceOf(StorageException.class);
    }

    @ParameterizedTest
    @CsvSource({"UNREACHABLE,3", "UNAVAILABLE,3", "NOT_FOUND,1", "LOGIN_REFUSED,1", "CHANGED,1"})
    void onlyAPassingFailureIsTriedAgain(Code code, int attempts) {
        var made = new AtomicInteger();
        assertThatThrownBy(() -> retries.call(() -> {
                    made.incrementAndGet();
                    throw new StorageException(code, "no");
                }))
                .isInstanceOf(StorageException.class);
        assertThat(made).hasValue(attempts);
    }

    @Test
    void aReadResumesForAsLongAsItGetsFurther() throws IOException {
        assertThat(read("f", new CutBody(2))).isEqualTo(DATA);
        assertThat(offsets).containsExactly(0L, 2L, 4L, 6L, 8L);
    }

    @Test
    void aShortBodyIsNeverTheWholeFile() {
        assertThatThrownBy(() -> read("f", new CutBody(0))).hasMessageContaining("fewer bytes");
    }

    @Test
    void aFileWithoutAVersionIsCheckedBeforeItIsResumed() {
        var replaced = new CutBody(4) {
            @Override
            public void verifyUnchanged(Entry entry) throws StorageException {
                throw StorageException.changed();
            }
        };
        assertThatThrownBy(() -> read("f", replaced)).hasMessageContaining("changed");
        assertThat(offsets).containsExactly(0L);
    }

    @Test
    void twentyFilesThatFailInARowEndTheCall() {
        IntStream.range(0, 19).forEach(i -> failToRead("f" + i));
        assertThatThrownBy(() -> read("last", failing(Code.UNREACHABLE)))
                .isInstanceOf(OctaException.class)
                .hasMessage("s3://bucket: stopped after 20 files in a row failed: no");
    }

    @Test
    void aFileThatIsReadBreaksTheRow() throws IOException {
        IntStream.range(0, 19).forEach(i -> failToRead("a" + i));
        assertThat(read("good", new CutBody(10))).isEqualTo(DATA);
        IntStream.range(0, 19).forEach(i -> failToRead("b" + i));
    }

    @Test
    void theSegmentsOfOneFileCountOnce() {
        IntStream.range(0, 40).forEach(_ -> failToRead("large"));
    }

    @Test
    void cancellingEndsThePause() {
        var patient = new Retries(
                REMOTE, TestStorage.withNetwork(Duration.ofHours(1), 1000).network(), run);
        var made = new AtomicInteger();
        assertThatThrownBy(() -> patient.call(() -> {
                    made.incrementAndGet();
                    CompletableFuture.delayedExecutor(10, TimeUnit.MILLISECONDS).execute(run::cancel);
                    throw new StorageException(Code.UNAVAILABLE, "busy");
                }))
                .isInstanceOf(CancelledException.class);
        assertThat(made).hasValueLessThan(10);
    }
}
