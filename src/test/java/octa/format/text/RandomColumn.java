package octa.format.text;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A column of random values, some of them null, and the type that they have. */
public record RandomColumn(String name, String type, List<Object> values) {
    public static final int ROWS = 12;

    private static final List<String> WORDS = List.of("Zoë", "Lee, Jo", "a \"b\"", "two\nlines", "x;y|z", "東京 <&>");

    public static List<RandomColumn> table(Random random) {
        return IntStream.rangeClosed(0, random.nextInt(8))
                .mapToObj(i -> of(word(random) + " c" + i, random))
                .toList();
    }

    public static String describe(List<RandomColumn> columns) {
        return columns.stream().map(column -> column.name + ": " + column.type).collect(Collectors.joining(", "));
    }

    private static RandomColumn of(String name, Random random) {
        Supplier<LocalDate> day = () -> LocalDate.ofEpochDay(random.nextInt(-20_000, 40_000));
        return switch (random.nextInt(7)) {
            case 0 -> of(name, "Boolean", random, random::nextBoolean);
            case 1 -> of(name, "Int64", random, () -> random.nextLong() >> random.nextInt(12, 64));
            case 2 -> of(name, "Float64", random, () -> random.nextInt(-99_999, 99_999) + 0.25);
            case 3 -> of(name, "Date32", random, day::get);
            case 4 ->
                of(name, "Timestamp(Microsecond, None)", random, () -> day.get().atTime(random.nextInt(24), 30));
            case 5 -> of(name, "Utf8", random, () -> word(random));
            default -> of(name, "Null", random, () -> null);
        };
    }

    private static RandomColumn of(String name, String type, Random random, Supplier<Object> value) {
        var values = new ArrayList<>();
        int certain = random.nextInt(ROWS);
        for (int row = 0; row < ROWS; row++) {
            values.add(row == certain || random.nextInt(4) > 0 ? value.get() : null);
        }
        return new RandomColumn(name, type, values);
    }

    private static String word(Random random) {
        return WORDS.get(random.nextInt(WORDS.size()));
    }
}
