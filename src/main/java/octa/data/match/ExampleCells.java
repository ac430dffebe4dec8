package octa.data.match;

import com.dynatrace.hash4j.hashing.HashValue128;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import octa.data.cell.RowEncoder;
import octa.data.part.Part;
import octa.format.RowConsumer;
import octa.format.Value;

/** The values of the rows that are shown as examples. Those that were not kept are read again, and no further. */
final class ExampleCells {
    /** Ends a read once it has given every wanted row. */
    private static final class Enough extends IOException {
        private static final long serialVersionUID = 1L;
    }

    /** Several rows of a JSON file can share a line, so the number alone does not find a row. */
    private record RowId(int part, long number, long hash) {
        RowId(Suspect row) {
            this(row.part(), row.number(), row.rowLow());
        }
    }

    private final Map<RowId, List<Value>> found = new ConcurrentHashMap<>();

    ExampleCells(Matching matching, List<Part> parts, List<Suspect> rows) {
        Map<Integer, Set<RowId>> wanted = new TreeMap<>();
        for (Suspect row : rows) {
            List<Value> cells = row.cells();
            if (cells != null) {
                found.put(new RowId(row), cells);
            } else {
                wanted.computeIfAbsent(row.part(), _ -> new HashSet<>()).add(new RowId(row));
            }
        }
        matching.tasks().forEach(List.copyOf(wanted.entrySet()), some -> {
            Part part = parts.get(some.getKey());
            var _ = matching.omissions()
                    .attempt(part.side(), part.name(), () -> read(matching, part, some.getKey(), some.getValue()));
        });
    }

    boolean has(Suspect row) {
        return found.containsKey(new RowId(row));
    }

    List<Value> of(Suspect row) {
        return Objects.requireNonNull(found.get(new RowId(row)));
    }

    private boolean read(Matching matching, Part part, int index, Set<RowId> wanted) throws IOException {
        RowEncoder encoder = matching.plan().encoder(part.columns());
        Set<Long> numbers = wanted.stream().map(RowId::number).collect(Collectors.toSet());
        RowConsumer pick = (number, cells) -> {
            if (numbers.contains(number)) {
                encoder.encode(cells);
                HashValue128 hash = matching.hash().of(encoder.bytes(), encoder.length());
                var id = new RowId(index, number, hash.getLeastSignificantBits());
                if (wanted.remove(id)) {
                    found.put(id, encoder.select(cells));
                }
                if (wanted.isEmpty()) {
                    throw new Enough();
                }
            }
        };
        try {
            part.readRows(part.reader(), pick, matching.run());
        } catch (IOException e) {
            // A reader may have given the exception a reason of its own.
            if (!wanted.isEmpty()) {
                throw e;
            }
        }
        return wanted.isEmpty();
    }
}
