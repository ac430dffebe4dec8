package octa.data.part;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import octa.run.Workers;
import org.jspecify.annotations.Nullable;

/** Runs the reads of one comparison: on the workers, or on the calling thread if each worker has a table of its own. */
public record Tasks(@Nullable Workers workers) {
    public int threads() {
        return workers == null ? 1 : workers.jobs();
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
