package octa.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import octa.run.Run;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RunningCallsTest {
    private static final long SECOND = 1_000_000_000L;

    private final RunningCalls calls = new RunningCalls();
    private final Run old = new Run();
    private final Run fresh = new Run();

    @BeforeEach
    void twoOldCallsAndANewOne() {
        calls.add(old, 0);
        calls.add(new Run(), 0);
        calls.add(fresh, 10 * SECOND);
    }

    @Test
    void onlyOlderCallsGiveWayAndOnlyForAFewSeconds() {
        assertThat(calls.mustGiveWay(old, 11 * SECOND, 2)).isTrue();
        assertThat(calls.mustGiveWay(fresh, 11 * SECOND, 2)).isFalse();
        assertThat(calls.mustGiveWay(old, 14 * SECOND, 2)).isFalse();
    }

    @Test
    void nobodyGivesWayWhileThereIsACoreForEachCall() {
        assertThat(calls.mustGiveWay(old, 11 * SECOND, 3)).isFalse();
    }

    @Test
    void aCallThatHasEndedHoldsNobodyBack() {
        calls.remove(fresh);
        assertThat(calls.mustGiveWay(old, 11 * SECOND, 1)).isFalse();
    }
}
