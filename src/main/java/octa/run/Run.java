package octa.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** The state of one call, shared by all of its threads. */
public final class Run {
    /** A tree with a million odd files must not give a million warnings. */
    private static final int WARNINGS_PER_CODE = 20;

    private static final long PAUSE_NANOS = 100_000_000;

    private final Progress progress;
    private final List<Warning> warnings = new ArrayList<>();
    private final Map<String, Integer> counts = new HashMap<>();
    private final Consumer<Warning> onWarning;
    private final AtomicBoolean cancelled;
    private final AtomicBoolean givingWay;

    public Run() {
        this(_ -> {});
    }

    /** {@code onWarning} hears of each warning as it is raised, one at a time. */
    public Run(Consumer<Warning> onWarning) {
        this(onWarning, new Progress(), new AtomicBoolean(), new AtomicBoolean());
    }

    private Run(Consumer<Warning> onWarning, Progress progress, AtomicBoolean cancelled, AtomicBoolean givingWay) {
        this.givingWay = givingWay;
        this.onWarning = onWarning;
        this.progress = progress;
        this.cancelled = cancelled;
    }

    /** A part of this run that keeps its own list of warnings. This run gets them too, after {@code prefix}. */
    public Run part(String prefix) {
        return new Run(warning -> warn(warning.code(), prefix + warning.message()), progress, cancelled, givingWay);
    }

    public Progress progress() {
        return progress;
    }

    public void cancel() {
        cancelled.set(true);
    }

    /** While it gives way, the run pauses at each check, and so leaves the processor to other runs. */
    public void giveWay(boolean now) {
        givingWay.set(now);
    }

    /** Long loops call this often. */
    public void checkCancelled() {
        // A pause would also hold up the runs that wait for this thread's memory.
        if (givingWay.get() && !MemoryPool.isOverdrawnByThisThread()) {
            LockSupport.parkNanos(PAUSE_NANOS);
        }
        if (cancelled.get() || Thread.currentThread().isInterrupted()) {
            throw new CancelledException();
        }
    }

    public synchronized void warn(String code, String message) {
        int count = counts.getOrDefault(code, 0) + 1;
        counts.put(code, count);
        if (count > WARNINGS_PER_CODE + 1) {
            return;
        }
        var warning =
                new Warning(code, count > WARNINGS_PER_CODE ? "further " + code + " warnings are not shown" : message);
        warnings.add(warning);
        onWarning.accept(warning);
    }

    public synchronized List<Warning> warnings() {
        return List.copyOf(warnings);
    }
}
