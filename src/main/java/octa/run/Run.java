package octa.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The state of one call, shared by all of its threads. */
public final class Run {
    /** A tree with a million odd files must not give a million warnings. */
    private static final int WARNINGS_PER_CODE = 20;

    private final Progress progress = new Progress();
    private final List<Warning> warnings = new ArrayList<>();
    private final Map<String, Integer> counts = new HashMap<>();
    private final Consumer<Warning> onWarning;
    private volatile boolean cancelled;

    public Run() {
        this(_ -> {});
    }

    /** {@code onWarning} hears of each warning as it is raised, one at a time. */
    public Run(Consumer<Warning> onWarning) {
        this.onWarning = onWarning;
    }

    public Progress progress() {
        return progress;
    }

    public void cancel() {
        cancelled = true;
    }

    /** Long loops call this often. */
    public void checkCancelled() {
        if (cancelled || Thread.currentThread().isInterrupted()) {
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
