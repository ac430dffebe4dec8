package octa.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class MemoryPoolTest {
    private static final long ALL = 1000;

    private final MemoryPool pool = new MemoryPool(() -> ALL);

    @AutoClose
    private final ExecutorService others = Executors.newVirtualThreadPerTaskExecutor();

    @Test
    void workThatFitsDoesNotWait() throws Exception {
        try (var claim = new MemoryPool.Claim(pool)) {
            claim.add(ALL / 8);
            assertThat(claimElsewhere(ALL / 8, new Run()).get()).isEqualTo(ALL / 8);
        }
    }

    @Test
    void oneThreadMayOverdrawAndTheOthersWaitOrAreCancelled() throws Exception {
        Future<Long> waiting;
        try (var claim = new MemoryPool.Claim(pool);
                var second = new MemoryPool.Claim(pool)) {
            claim.add(2 * ALL);
            second.add(1);
            assertThat(second.tryAdd(1)).isFalse();

            var cancelled = new Run();
            cancelled.cancel();
            assertThatThrownBy(claimElsewhere(1, cancelled)::get).hasCauseInstanceOf(CancelledException.class);
            waiting = claimElsewhere(1, new Run());
            assertThatThrownBy(() -> waiting.get(200, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
        }
        assertThat(waiting.get()).isOne();
    }

    @Test
    void readersThatEachOutgrowThePoolAllFinishWithinItsBound() throws Exception {
        var held = new AtomicLong();
        List<Future<Long>> peaks = new ArrayList<>();
        for (int i = 0; i < 16; i++) {
            peaks.add(others.submit(() -> {
                try (var claim = new MemoryPool.Claim(pool)) {
                    for (int step = 0; step < 20; step++) {
                        claim.add(ALL / 10);
                        held.addAndGet(ALL / 10);
                        Thread.sleep(Duration.ofMillis(1));
                    }
                    return held.getAndAdd(-claim.held());
                }
            }));
        }
        for (Future<Long> peak : peaks) {
            assertThat(peak.get()).isLessThanOrEqualTo(3 * ALL);
        }
    }

    @Test
    void aRunThatOthersWaitForDoesNotPauseToGiveWay() {
        var run = new Run();
        run.giveWay(true);
        try (var claim = new MemoryPool.Claim()) {
            claim.add(Runtime.getRuntime().maxMemory());
            // With pauses, this would outlast the timeout many times over.
            for (int i = 0; i < 10_000; i++) {
                run.checkCancelled();
            }
            assertThat(MemoryPool.isOverdrawnByThisThread()).isTrue();
        }
        assertThat(MemoryPool.isOverdrawnByThisThread()).isFalse();
    }

    private Future<Long> claimElsewhere(long bytes, Run run) {
        return others.submit(() -> {
            try (var claim = new MemoryPool.Claim(pool)) {
                claim.add(bytes, run);
                return claim.held();
            }
        });
    }
}
