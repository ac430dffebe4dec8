package octa.mcp;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import octa.run.Run;

/** Decides when a long call gives way, so that a new and possibly tiny one is answered quickly on a busy server. */
final class RunningCalls {
    /** How long a new call goes first. */
    private static final Duration HEAD_START = Duration.ofSeconds(3);

    /** Calls that started this close together count as equally new. */
    private static final Duration TOGETHER = Duration.ofMillis(200);

    private final Map<Run, Long> started = new ConcurrentHashMap<>();

    void add(Run run, long nanos) {
        started.put(run, nanos);
    }

    void remove(Run run) {
        started.remove(run);
    }

    boolean mustGiveWay(Run run, long nanos, int cores) {
        long own = started.getOrDefault(run, nanos);
        return started.size() > cores
                && started.values().stream()
                        .anyMatch(other -> other - own > TOGETHER.toNanos() && nanos - other < HEAD_START.toNanos());
    }
}
