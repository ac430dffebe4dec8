package octa.data;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import octa.data.model.Both;
import octa.data.part.TableSide;

/** The tables that are compared with each other. A side is empty if it has no table of this path. */
record TablePair(String path, Both<Optional<TableSide>> sides) {
    /** Tables of the same path, in path order. */
    static List<TablePair> of(Both<Map<String, TableSide>> byPath) {
        Set<String> paths = new TreeSet<>(byPath.older().keySet());
        paths.addAll(byPath.newer().keySet());
        return paths.stream()
                .map(path -> new TablePair(path, byPath.map(side -> Optional.ofNullable(side.get(path)))))
                .toList();
    }

    long sum(ToLongFunction<TableSide> measure) {
        return sides.list().stream()
                .flatMap(Optional::stream)
                .mapToLong(measure)
                .sum();
    }
}
