package octa.run;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class IoPermitsTest {
    @Test
    @Timeout(30)
    void aSmallTaskRunsWhileLargeOnesHoldEveryPermit() {
        try (var _ = IoPermits.acquire(IoPermits.TOTAL);
                var small = IoPermits.acquire(2)) {
            assertThat(small).isNotNull();
        }
    }
}
