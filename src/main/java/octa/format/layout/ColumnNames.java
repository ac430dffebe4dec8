package octa.format.layout;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;

/** Gives every column a name of its own. */
final class ColumnNames {
    private ColumnNames() {}

    /** An empty name becomes {@code column_N}, and a repeat gets the next suffix that no other column has. */
    static List<String> distinct(List<String> written) {
        var taken = new HashSet<>(written);
        var nextSuffix = new HashMap<String, Integer>();
        var names = new ArrayList<String>(written.size());
        for (String text : written) {
            String base = text.isEmpty() ? "column_" + (names.size() + 1) : text;
            boolean free = text.isEmpty() ? taken.add(base) : nextSuffix.putIfAbsent(base, 2) == null;
            String name = base;
            while (!free) {
                int suffix = nextSuffix.getOrDefault(base, 2);
                nextSuffix.put(base, suffix + 1);
                name = base + "_" + suffix;
                free = taken.add(name);
            }
            names.add(name);
        }
        return names;
    }
}
