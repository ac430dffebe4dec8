package octa.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import octa.error.OctaException;
import octa.storage.filter.Filter;
import octa.storage.model.EntryPath;

/** A pattern, a line break and a path. The folders above a file that is admitted must be entered. */
public final class GlobFuzzer {
    private GlobFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        String[] parts = (new String(input, UTF_8) + "\n").split("\n", -1);
        List<String> pattern = List.of(parts[0]);
        EntryPath path = EntryPath.of(parts[1]);
        List<Filter> filters;
        try {
            filters = List.of(Filter.of(pattern, List.of()), Filter.of(List.of(), pattern));
        } catch (OctaException refused) {
            return;
        }
        for (Filter filter : filters) {
            if (filter.admits(path) && !path.parent().isRoot() && !filter.enters(path.parent())) {
                throw new AssertionError("a walk would miss " + path);
            }
        }
    }
}
