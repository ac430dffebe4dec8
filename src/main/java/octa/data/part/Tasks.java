package octa.data.part;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import octa.run.Workers;
import org.jspecify.annotations.Nullable;

/** Runs the reads of one comparison: on the workers, or on the calling thread if each worker has a table of its own. */
public record Tasks(@Nullable Workers workers) {
    /** How many of them can use a processor at once. */
    public int cores() {
        return workers == null
                ? 1
                : Math.min(workers.jobs(), Runtime.getRuntime().availableProcessors());
    }

    /** For a few tasks that themselves run tasks, and so must not take up the workers. */
    public <T, R> List<R> sideBySide(List<T> items, Function<T, R> task) {
        return workers == null
                ? items.stream().map(task).toList()
                : workers.awaitAll(items.stream()
                        .map(item -> workers.coordinate(() -> task.apply(item)))
                        .toList());
    }

    public <T, R> List<R> map(List<T> items, Function<T, R> task) {
        return workers == null ? items.stream().map(task).toList() : workers.map(items, task);
    }

    public <T> void forEach(List<T> items, Consumer<T> task) {
        var _ = map(items, item -> {
            task.accept(item);
            return true;
        });
    }
}
