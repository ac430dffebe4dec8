package octa.compare.model;

import java.util.List;

/** Takes the rows to show, in path order, while later files are still being read. */
public interface RowSink {
    /** Called once, when every folder has been listed. */
    void start(List<String> labels);

    void row(Row row);

    /** No further row is ready, so what has been buffered should go out. */
    default void idle() {}
}
