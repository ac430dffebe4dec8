package octa.compare.model;

import java.util.List;

/** Takes the rows to show, in path order, while later files are still being read. */
public interface RowSink {
    /** Called once, before any other method. Every folder has been listed, unless {@link #stopped} follows. */
    void start(List<String> labels);

    void row(Row row);

    /** Hears of every row as it is settled, whether it is shown or not. */
    default void counted(Row row) {}

    /** No further row is ready, so what has been buffered should go out. */
    default void idle() {}

    /**
     * The run failed or was interrupted, and this is how far it came. The failure is thrown next. A call that is refused,
     * as for a folder that does not exist, reaches neither this nor {@link #start}.
     */
    default void stopped(Comparison partial) {}
}
