package octa.storage.retry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import octa.run.Progress;
import octa.run.Run;
import octa.run.Workers;
import octa.storage.TestStorage;
import octa.storage.io.BulkStream;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.Location;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The patience is an hour unless a test says otherwise, so a wait that should not happen runs into the time-out. */
@Timeout(60)
class OutageTest {
    private final Run run = new Run();
    private final AtomicInteger attempts = new AtomicInteger();

    private Retries retries(int retries, String patience) {
        Map<String, String> settings = Map.of(
                "OCTA_NETWORK_TIMEOUT", "1ms", "OCTA_NETWORK_RETRIES", "" + retries, "OCTA_NETWORK_PATIENCE", patience);
        return new Retries(
                Location.parse("s3://bucket", TestStorage.EMPTY),
                TestStorage.settings(settings).network(),
                run);
    }

    private Retries afterAnAnswer(int retries, String patience, AtomicBoolean down) throws StorageException {
        Retries answered = retries(retries, patience);
        answered.contact(() -> down.get() ? fail() : body());
        return answered;
    }

    private InputStream fail() throws StorageException {
        attempts.incrementAndGet();
        throw new StorageException(Code.UNREACHABLE, "no answer");
    }

    private static StorageException slowDown(String retryAfter) {
        return new StorageException(Code.UNAVAILABLE, "slow down").throttled(retryAfter);
    }

    private static byte[] read(Retries retries, String name, Content.Bytes bytes) throws IOException {
        var entry = new Entry(EntryPath.of(name), 100, 0, "v1", List.of(), bytes);
        try (InputStream in = retries.read(bytes, entry, 0, 100)) {
            return in.readAllBytes();
        }
    }

    private static InputStream body() {
        return new ByteArrayInputStream(new byte[100]);
    }

    @Test
    void aServerThatHasAnsweredIsWaitedForAndTheWaitIsShown() throws IOException {
        var down = new AtomicBoolean();
        Retries retries = retries(2, "1h");
        List<Progress.Outage> shown = new ArrayList<>();
        retries.contact(() -> {
            run.progress().outage().ifPresent(shown::add);
            down.compareAndSet(true, shown.isEmpty());
            return down.get() ? fail() : body();
        });
        down.set(true);
        assertThat(read(retries, "f", (_, _, _) -> down.get() ? fail() : body()))
                .hasSize(100);
        assertThat(shown)
                .map(outage -> outage.location() + ": " + outage.reason())
                .containsExactly("s3://bucket: no answer");
        assertThat(run.progress().outage()).isEmpty();
    }

    @Test
    void whenThePatienceRunsOutTheRemainingFilesFailAtOnce() throws StorageException {
        var down = new AtomicBoolean();
        Retries retries = afterAnAnswer(2, "300ms", down);
        down.set(true);
        for (int i = 0; i < 19; i++) {
            String name = "f" + i;
            assertThatThrownBy(() -> read(retries, name, (_, _, _) -> fail())).hasMessage("no answer");
        }
        attempts.set(0);
        assertThatThrownBy(() -> read(retries, "last", (_, _, _) -> fail()))
                .hasMessageContainingAll("20 files in a row", "octa.network.patience");
        assertThat(attempts).hasValue(1);
    }

    @Test
    void aWrongAddressIsNotWaitedFor() throws StorageException {
        Retries retries = retries(2, "1h");
        retries.call(() -> "needs no request");
        assertThatThrownBy(() -> retries.contact(this::fail)).hasMessage("no answer");
        assertThat(attempts).hasValue(3);
    }

    @Test
    void withoutRetriesNothingIsWaitedFor() throws StorageException {
        var down = new AtomicBoolean();
        Retries retries = afterAnAnswer(0, "1h", down);
        down.set(true);
        assertThatThrownBy(() -> read(retries, "f", (_, _, _) -> fail())).hasMessage("no answer");
        assertThat(attempts).hasValue(1);
    }

    @Test
    void oneBadFileOnAHealthyServerIsNotWaitedFor() throws IOException {
        Retries retries = afterAnAnswer(2, "1h", new AtomicBoolean());
        assertThatThrownBy(() -> read(retries, "first", (_, _, _) -> fail())).hasMessage("no answer");
        assertThat(attempts).hasValue(3);
        read(retries, "good", (_, _, _) -> body());
        assertThatThrownBy(() -> read(retries, "last", (_, _, _) -> {
                    throw slowDown(null);
                }))
                .hasMessage("slow down");
    }

    @Test
    void noRequestIsSentBeforeRetryAfter() throws IOException {
        Retries retries = afterAnAnswer(2, "1h", new AtomicBoolean());
        List<Long> times = new ArrayList<>();
        read(retries, "f", (_, _, _) -> {
            times.add(System.nanoTime());
            if (times.size() == 1) {
                throw slowDown("1");
            }
            return body();
        });
        assertThat(Duration.ofNanos(times.getLast() - times.getFirst())).isGreaterThan(Duration.ofMillis(990));
    }

    @Test
    void aRetryAfterBeyondThePatienceIsNotWaitedFor() throws StorageException {
        Retries retries = afterAnAnswer(2, "1h", new AtomicBoolean());
        String tomorrow = DateTimeFormatter.RFC_1123_DATE_TIME.format(
                ZonedDateTime.now(ZoneOffset.UTC).plusDays(1));
        assertThatThrownBy(() -> read(retries, "f", (_, _, _) -> {
                    throw slowDown(tomorrow);
                }))
                .hasMessage("slow down");
        assertThat(slowDown("soon").retryAfter()).isZero();
    }

    @Test
    void aServerThatTakesFourRequestsAtATimeGetsThroughEveryFile() throws StorageException {
        Retries retries = afterAnAnswer(2, "1h", new AtomicBoolean());
        var running = new AtomicInteger();
        Content.Bytes server = (_, _, _) -> {
            try {
                if (running.incrementAndGet() > 4) {
                    throw slowDown(null);
                }
                sleep(5);
                return body();
            } finally {
                running.decrementAndGet();
            }
        };
        try (var workers = new Workers(true, 32, run)) {
            List<Integer> sizes = workers.map(IntStream.range(0, 600).boxed().toList(), i -> {
                try {
                    return read(retries, "f" + i, server).length;
                } catch (IOException e) {
                    return -1;
                }
            });
            assertThat(sizes).containsOnly(100);
        }
    }

    @Test
    void afterSetbacksFewerRequestsRunAtOnce() {
        var limit = new RequestLimit();
        var running = new AtomicInteger();
        limit.lower();
        try (var workers = new Workers(true, 16, run)) {
            List<Integer> atOnce = workers.map(IntStream.range(0, 16).boxed().toList(), _ -> {
                try {
                    return limit.within(() -> {
                        running.incrementAndGet();
                        sleep(5);
                        return running.getAndDecrement();
                    });
                } catch (StorageException e) {
                    throw new AssertionError(e);
                }
            });
            assertThat(atOnce).allMatch(count -> count <= 6);
        }
    }

    @Test
    void aDripIsNotProgress() {
        Content.Bytes dripping = (_, _, _) -> new BulkStream() {
            private boolean sent;

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                if (!sent) {
                    sent = true;
                    return 1;
                }
                sleep(550);
                return fail().read();
            }
        };
        assertThatThrownBy(() -> read(retries(1, "1h"), "f", dripping)).hasMessage("no answer");
        assertThat(attempts).hasValue(2);
    }

    private static void sleep(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
