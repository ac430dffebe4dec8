package octa.drift.column;

import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import octa.schema.Column;
import octa.schema.ColumnKey;
import octa.schema.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Matches found columns with expected ones. Equal names match first. What is left matches by alias, then in any case,
 * then by field id, and last without punctuation and spacing.
 *
 * @param pairs each expected column, in order
 * @param added the found columns that match none, in order
 */
public record ColumnPairing(List<Pair> pairs, List<Placed> added) {
    private static final Pattern PUNCTUATION_AND_SPACE = Pattern.compile("[\\p{P}\\p{Punct}\\p{Z}\\p{Cc}\\p{Cf}]");

    /** A column and its position among its siblings. */
    public record Placed(ColumnKey key, Column column, int position) {
        public String name() {
            return key.name();
        }

        public DataType type() {
            return column.type();
        }
    }

    public enum Match {
        NONE,
        NAME,
        ALIAS,
        CASE,
        RENAMED
    }

    public record Pair(Placed expected, @Nullable Placed found, Match match) {}

    /** {@code aliases} gives the other names of an expected column; they are compared in {@code aliasForm}. */
    static ColumnPairing of(
            List<Column> expected,
            List<Column> found,
            Function<String, List<String>> aliases,
            UnaryOperator<String> aliasForm) {
        Map<ColumnKey, Placed> unmatched = placed(found);
        Pair[] pairs = placed(expected).values().stream()
                .map(column -> {
                    Placed same = unmatched.remove(column.key());
                    return new Pair(column, same, same == null ? Match.NONE : Match.NAME);
                })
                .toArray(Pair[]::new);
        match(
                pairs,
                unmatched,
                Match.ALIAS,
                column -> aliases.apply(column.name()).stream().map(aliasForm).toList(),
                column -> List.of(aliasForm.apply(column.name())));
        Function<Placed, List<String>> anyCase = column -> List.of(fold(column.name()));
        match(pairs, unmatched, Match.CASE, anyCase, anyCase);
        Function<Placed, List<Integer>> id =
                placed -> placed.column().hasId() ? List.of(placed.column().fieldId()) : List.of();
        match(pairs, unmatched, Match.RENAMED, id, id);
        Function<Placed, List<String>> letters = column -> List.of(letters(column.name()));
        match(pairs, unmatched, Match.RENAMED, letters, letters);
        return new ColumnPairing(Arrays.asList(pairs), List.copyOf(unmatched.values()));
    }

    /** Gives each expected column that has no match yet the first unmatched column with one of its keys. */
    private static <K> void match(
            Pair[] pairs,
            Map<ColumnKey, Placed> unmatched,
            Match how,
            Function<Placed, List<K>> expectedKeys,
            Function<Placed, List<K>> foundKeys) {
        Map<K, Deque<Placed>> byKey = new HashMap<>();
        for (Placed column : unmatched.values()) {
            foundKeys
                    .apply(column)
                    .forEach(key ->
                            byKey.computeIfAbsent(key, _ -> new ArrayDeque<>()).add(column));
        }
        for (int i = 0; i < pairs.length && !unmatched.isEmpty(); i++) {
            if (pairs[i].found() != null) {
                continue;
            }
            for (K key : expectedKeys.apply(pairs[i].expected())) {
                Deque<Placed> candidates = byKey.get(key);
                if (candidates != null && !candidates.isEmpty()) {
                    pairs[i] = new Pair(
                            pairs[i].expected(),
                            unmatched.remove(candidates.remove().key()),
                            how);
                    break;
                }
            }
        }
    }

    /** One spelling for all cases of a name. Going through upper case also joins ß with SS, and ς with σ. */
    public static String fold(String name) {
        return name.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    }

    /** A name without case, punctuation or spacing. A name of punctuation alone, such as {@code #}, stays as it is. */
    public static String letters(String name) {
        String letters = PUNCTUATION_AND_SPACE
                .matcher(Normalizer.normalize(name, Normalizer.Form.NFC))
                .replaceAll("");
        return letters.isEmpty() ? name : fold(letters);
    }

    /** Among the matched columns whose place {@code counts}, the first found one that is not where it was expected. */
    public Optional<Pair> firstOutOfPlace(Predicate<Placed> counts) {
        List<Pair> shared = pairs.stream()
                .filter(pair -> pair.found() != null && counts.test(pair.expected()))
                .toList();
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
        ColumnKey.index(columns).forEach((key, column) -> placed.put(key, new Placed(key, column, placed.size())));
        return placed;
    }
}
