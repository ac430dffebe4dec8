package octa.drift.model;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import octa.schema.Column;
import octa.schema.ColumnKey;
import octa.schema.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Matches found columns with expected ones: by name, and what is left over by name in any case.
 *
 * @param pairs each expected column, in order
 * @param added the found columns that match none, in order
 */
public record ColumnPairing(List<Pair> pairs, List<Placed> added) {
    /** A column and its position among its siblings. */
    public record Placed(ColumnKey key, DataType type, int position) {}

    public record Pair(Placed expected, @Nullable Placed found) {}

    public static ColumnPairing of(List<Column> expected, List<Column> found) {
        Map<ColumnKey, Placed> wanted = placed(expected);
        Map<ColumnKey, Placed> unmatched = placed(found);
        Map<String, Deque<Placed>> byFoldedName = new HashMap<>();
        for (Placed column : unmatched.values()) {
            if (!wanted.containsKey(column.key())) {
                byFoldedName
                        .computeIfAbsent(fold(column.key().name()), _ -> new ArrayDeque<>())
                        .add(column);
            }
        }
        List<Pair> pairs = new ArrayList<>();
        for (Placed column : wanted.values()) {
            Placed match = unmatched.remove(column.key());
            if (match == null) {
                Deque<Placed> others = byFoldedName.get(fold(column.key().name()));
                match = others == null || others.isEmpty()
                        ? null
                        : unmatched.remove(others.remove().key());
            }
            pairs.add(new Pair(column, match));
        }
        return new ColumnPairing(pairs, List.copyOf(unmatched.values()));
    }

    /** One spelling for all cases of a name. Going through upper case also joins ß with SS, and ς with σ. */
    public static String fold(String name) {
        return name.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    }

    /** Of the columns that both sides have, the first found one that stands elsewhere than expected. */
    public Optional<Pair> firstOutOfPlace() {
        List<Pair> shared = pairs.stream().filter(pair -> pair.found() != null).toList();
        List<Pair> asFound = shared.stream()
                .sorted(Comparator.comparingInt(
                        pair -> Objects.requireNonNull(pair.found()).position()))
                .toList();
        return IntStream.range(0, shared.size())
                .filter(i -> shared.get(i).expected().position()
                        != asFound.get(i).expected().position())
                .mapToObj(asFound::get)
                .findFirst();
    }

    private static Map<ColumnKey, Placed> placed(List<Column> columns) {
        Map<ColumnKey, Placed> placed = new LinkedHashMap<>();
        ColumnKey.index(columns)
                .forEach((key, column) -> placed.put(key, new Placed(key, column.type(), placed.size())));
        return placed;
    }
}
