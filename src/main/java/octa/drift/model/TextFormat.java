package octa.drift.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import octa.format.FileSchema;
import octa.format.Loading;
import octa.format.Notation.DateFormat;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.Schema;
import org.jspecify.annotations.Nullable;

/**
 * How some text files are written.
 *
 * @param ways for each trait that the files show, the ways in which they write it, the most common first
 */
public record TextFormat(Map<Trait, List<String>> ways) {
    public static final TextFormat NONE = new TextFormat(Map.of());

    /** The date format of a column in which no day is above 12. */
    public static final String EITHER_ORDER = DateFormat.DAY_FIRST + " or " + DateFormat.MONTH_FIRST;

    public static final String PLAIN_DIGITS = "plain digits";
    public static final String LONG_YEARS = "four-digit years";

    private static final String GROUPED_DIGITS = "grouped digits";
    private static final String SHORT_YEARS = "two-digit years";
    private static final String ASCII = "ASCII";

    public enum Aspect {
        ENCODING,
        BYTE_ORDER_MARK,
        DELIMITER,
        HEADER_LINE,
        DECIMAL_MARK,
        DATE_FORMAT,
        YEAR_FORMAT,
        NUMBER_FORMAT;

        /** One column may switch day and month, or gain separators, while another does not. */
        public boolean isOfAColumn() {
            return this == DATE_FORMAT || this == YEAR_FORMAT || this == NUMBER_FORMAT;
        }

        /** Its key in a payload or a saved schema. */
        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }

        /** Its name in messages, and its key in a file's {@code spelling}. */
        public String words() {
            return id().replace('_', ' ');
        }
    }

    /** It has a {@code column} if its aspect {@link Aspect#isOfAColumn}. */
    public record Trait(Aspect aspect, @Nullable String column) {
        public String words() {
            return column == null ? aspect.words() : "the " + aspect.words() + " of " + column;
        }
    }

    /** The ways of one file. {@code schema} has the file's columns in their order, under the names to record. */
    public static Map<Trait, String> of(FileSchema read, Schema schema) {
        if (!(read instanceof FileSchema.Inferred file)) {
            return Map.of();
        }
        Map<Trait, String> ways = new LinkedHashMap<>();
        for (Aspect aspect : Aspect.values()) {
            String way =
                    aspect == Aspect.ENCODING ? encoding(file) : file.spelling().get(aspect.words());
            if (way != null && !aspect.isOfAColumn()) {
                ways.put(new Trait(aspect, null), way);
            }
        }
        for (int i = 0; i < schema.columns().size(); i++) {
            Column own = file.schema().columns().get(i);
            String name = schema.columns().get(i).name();
            if (own.type() == DataType.Simple.DATE32
                    || own.type() instanceof DataType.Timestamp
                    || (own.type() == DataType.Simple.UTF8 && file.loading() instanceof Loading.Json)) {
                String dates = file.values().notation(own.name()).dates().stream()
                        .sorted()
                        .map(DateFormat::toString)
                        .collect(Collectors.joining(" or "));
                // A sheet's own date cells are read as Y-M-D, but have no spelling.
                boolean stored = file.loading() instanceof Loading.Sheet
                        && dates.equals(DateFormat.YEAR_FIRST_DASHES.toString());
                if (!dates.isEmpty() && !stored) {
                    ways.put(new Trait(Aspect.DATE_FORMAT, name), dates);
                    ways.put(
                            new Trait(Aspect.YEAR_FORMAT, name),
                            file.shortYears().contains(own.name()) ? SHORT_YEARS : LONG_YEARS);
                }
            } else if (own.type() == DataType.Simple.INT64 || own.type() == DataType.Simple.FLOAT64) {
                boolean grouped = file.values().notation(own.name()).grouped();
                ways.put(new Trait(Aspect.NUMBER_FORMAT, name), grouped ? GROUPED_DIGITS : PLAIN_DIGITS);
            }
        }
        return ways;
    }

    /** Sums up the ways of single files. A way that says less, as ASCII does, yields to one that it fits. */
    public static TextFormat of(Stream<Map<Trait, String>> files) {
        Map<Trait, Map<String, Integer>> counts = new LinkedHashMap<>();
        files.forEach(file -> file.forEach((trait, way) ->
                counts.computeIfAbsent(trait, _ -> new LinkedHashMap<>()).merge(way, 1, Integer::sum)));
        Map<Trait, List<String>> ways = new LinkedHashMap<>();
        counts.forEach((trait, count) -> ways.put(trait, ranked(count)));
        return new TextFormat(ways);
    }

    /** True if a loader that is set up for {@code expected} reads {@code found} rightly, as far as the files show. */
    public static boolean fits(String found, String expected) {
        if (found.equals(ASCII)) {
            return !expected.startsWith("UTF-16") && !expected.startsWith("UTF-32");
        }
        return found.equalsIgnoreCase(expected)
                || found.equals(PLAIN_DIGITS)
                || (found.equals(EITHER_ORDER) && isOneOrder(expected))
                || (expected.equals(EITHER_ORDER) && isOneOrder(found));
    }

    /** The ways of one aspect, over all columns. */
    public List<String> ways(Aspect aspect) {
        return ways.entrySet().stream()
                .filter(trait -> trait.getKey().aspect() == aspect)
                .flatMap(trait -> trait.getValue().stream())
                .distinct()
                .toList();
    }

    /** This format, with the traits that it lacks or leaves in doubt taken from {@code other}. */
    public TextFormat orElse(TextFormat other) {
        Map<Trait, List<String>> all = new LinkedHashMap<>(other.ways);
        ways.forEach((trait, own) -> all.merge(
                trait,
                own,
                (theirs, _) -> own.equals(List.of(EITHER_ORDER)) && isOneOrder(theirs.getFirst()) ? theirs : own));
        return new TextFormat(all);
    }

    private static List<String> ranked(Map<String, Integer> counts) {
        List<String> ways = new ArrayList<>(counts.keySet());
        ways.removeIf(way ->
                isVague(way) && counts.keySet().stream().anyMatch(other -> !isVague(other) && fits(way, other)));
        // Of two that are as common, the one that any loader reads is expected.
        ways.sort(Comparator.comparing(way -> way.equals(GROUPED_DIGITS) || way.equals(SHORT_YEARS)));
        ways.sort(Comparator.comparingInt(way -> -counts.entrySet().stream()
                .filter(other -> other.getKey().equals(way) || (isVague(other.getKey()) && fits(other.getKey(), way)))
                .mapToInt(Map.Entry::getValue)
                .sum()));
        ways.replaceAll(way -> way.equals(ASCII) ? UTF_8.name() : way);
        return List.copyOf(ways);
    }

    private static boolean isVague(String way) {
        return way.equals(ASCII) || way.equals(EITHER_ORDER);
    }

    private static boolean isOneOrder(String way) {
        return way.equals(DateFormat.DAY_FIRST.toString()) || way.equals(DateFormat.MONTH_FIRST.toString());
    }

    private static @Nullable String encoding(FileSchema.Inferred file) {
        Charset charset = switch (file.loading()) {
            case Loading.Delimited text -> text.charset();
            case Loading.Json json -> json.charset();
            case Loading.Sheet _ -> null;
        };
        return charset == null
                ? null
                : file.spelling().getOrDefault(Aspect.ENCODING.words(), charset.equals(UTF_8) ? ASCII : charset.name());
    }
}
