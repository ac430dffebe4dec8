package octa.data;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import octa.data.model.ColumnChange;
import octa.data.model.TableVerdict;
import octa.data.part.PartColumn;
import octa.data.rule.Rule;
import octa.data.rule.Statements;
import octa.format.Value;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Unit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each cause is planted in random tables and must be found there, and none may be found in noise. */
class CausesTest {
    private static final DataType LOCAL = new DataType.Timestamp(Unit.MICROSECOND, null);
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    private static final Statements BY_ID = Statements.NONE.plus(Rule.KEY, "id");

    /** A column, how a migration spoils it, and what octa must say. */
    record Plant(
            String kind,
            String words,
            String option,
            DataType type,
            Function<Random, Value> make,
            UnaryOperator<Value> spoil) {
        @Override
        public String toString() {
            return kind + ": " + words;
        }
    }

    static Stream<Plant> plants() {
        DataType decimal = new DataType.Decimal(128, 20, 6);
        Function<Random, Value> amount =
                random -> new Value.Decimal(BigDecimal.valueOf(1 + random.nextLong(1_000_000_000_000L), 6));
        Function<Random, Value> accented = random -> new Value.Text(word(random) + "é" + word(random) + "ü");
        Function<Random, Value> words = random -> new Value.Text(word(random) + word(random) + word(random));
        return Stream.of(
                new Plant("shifted", "1 or 2 hours earlier", null, LOCAL, CausesTest::time, value -> {
                    var time = (Value.Timestamp) value;
                    var local = LocalDateTime.ofEpochSecond(time.epochSecond(), 0, ZoneOffset.UTC);
                    return new Value.Timestamp(local.atZone(BERLIN).toEpochSecond(), time.nano());
                }),
                new Plant(
                        "shifted",
                        "is 1 day later",
                        null,
                        Simple.DATE32,
                        CausesTest::date,
                        value -> new Value.Date(((Value.Date) value).epochDay() + 1)),
                new Plant(
                        "rounded",
                        "to 2 places",
                        "--abs-tolerance v=0.01",
                        decimal,
                        amount,
                        decimals(number -> number.setScale(2, RoundingMode.HALF_UP))),
                new Plant(
                        "rounded",
                        "to 1 place",
                        "--abs-tolerance v=0.1",
                        decimal,
                        amount,
                        decimals(number -> number.setScale(1, RoundingMode.DOWN))),
                new Plant(
                        "rounded",
                        "to milliseconds",
                        "--tolerance v=1ms",
                        LOCAL,
                        CausesTest::time,
                        value -> new Value.Timestamp(
                                ((Value.Timestamp) value).epochSecond(),
                                ((Value.Timestamp) value).nano() / 1_000_000 * 1_000_000)),
                new Plant(
                        "rounded",
                        "32-bit float",
                        "--tolerance v=2e-7",
                        Simple.FLOAT64,
                        random -> new Value.Real(1000 * random.nextDouble(), 64),
                        value -> new Value.Real((float) ((Value.Real) value).value(), 64)),
                new Plant(
                        "scaled",
                        "is 100 times as large",
                        null,
                        decimal,
                        amount,
                        decimals(number -> number.movePointRight(2))),
                new Plant(
                        "scaled",
                        "was divided by 1000",
                        null,
                        decimal,
                        amount,
                        decimals(number -> number.movePointLeft(3))),
                new Plant(
                        "cut",
                        "ends after 9 characters",
                        null,
                        Simple.UTF8,
                        words,
                        texts(text -> text.substring(0, 9))),
                new Plant(
                        "trimmed",
                        "spaces at the ends",
                        "--trim v",
                        Simple.UTF8,
                        random -> new Value.Text(word(random) + "   "),
                        texts(String::strip)),
                new Plant(
                        "case",
                        "only by case",
                        "--fold-case v",
                        Simple.UTF8,
                        accented,
                        texts(text -> text.toUpperCase(Locale.ROOT))),
                new Plant(
                        "encoding",
                        "read as Latin-1",
                        null,
                        Simple.UTF8,
                        accented,
                        texts(text -> new String(text.getBytes(UTF_8), ISO_8859_1))),
                new Plant(
                        "encoding",
                        "? in place of",
                        null,
                        Simple.UTF8,
                        accented,
                        texts(text -> text.replaceAll("[éü]", "?"))),
                new Plant(
                        "nulled",
                        "from the empty string to null",
                        "--empty-is-null",
                        Simple.UTF8,
                        _ -> new Value.Text(""),
                        _ -> Value.NULL),
                new Plant(
                        "nulled",
                        "from null to 0000-00-00",
                        null,
                        Simple.UTF8,
                        _ -> Value.NULL,
                        _ -> new Value.Text("0000-00-00")),
                new Plant(
                        "zeros",
                        "lost its leading zeros",
                        "--type v=number",
                        Simple.UTF8,
                        random -> new Value.Text("0" + (1000 + random.nextInt(9000))),
                        texts(text -> text.substring(1))),
                new Plant(
                        "swapped",
                        "day and month",
                        null,
                        Simple.DATE32,
                        random -> new Value.Date(
                                LocalDate.of(2000 + random.nextInt(30), 1 + random.nextInt(12), 1 + random.nextInt(12))
                                        .toEpochDay()),
                        value -> {
                            LocalDate date = LocalDate.ofEpochDay(((Value.Date) value).epochDay());
                            return new Value.Date(
                                    LocalDate.of(date.getYear(), date.getDayOfMonth(), date.getMonthValue())
                                            .toEpochDay());
                        }));
    }

    @ParameterizedTest
    @MethodSource("plants")
    void aPlantedCauseIsFoundWithItsRowsAndItsOptionAcceptsIt(Plant plant) {
        for (int seed = 0; seed < 8; seed++) {
            var random = new Random(seed);
            List<Value> older = Stream.generate(() -> plant.make.apply(random))
                    .limit(60 + random.nextInt(400))
                    .toList();
            List<Value> newer = older.stream().map(plant.spoil).toList();
            ColumnChange change =
                    compare(plant.type, older, newer, BY_ID).rows().changes().getFirst();
            assertThat(change.cause()).as("seed %d", seed).isNotNull();
            assertThat(change.cause().kind()).isEqualTo(plant.kind);
            assertThat(change.cause().sentence()).contains(plant.words);
            assertThat(change.cause().option()).isEqualTo(plant.option);
            // A few times fall into the hour that Berlin's clocks skip.
            assertThat(change.cause().rows())
                    .isBetween(change.changed() - (plant.words.contains("hours") ? 2 : 0), change.changed());
            if (plant.option != null) {
                assertThat(compare(plant.type, older, newer, accepting(plant.option))
                                .sameData())
                        .isTrue();
            }
        }
    }

    @ParameterizedTest
    @MethodSource("plants")
    void noiseHasNoCauseNorHasAPatternInFewerThanHalfOfTheRows(Plant plant) {
        Function<Random, Value> noise =
                plant.kind.equals("nulled") ? random -> new Value.Text(word(random)) : plant.make;
        for (int seed = 0; seed < 8; seed++) {
            var random = new Random(seed);
            List<Value> older = new ArrayList<>();
            List<Value> newer = new ArrayList<>();
            for (int row = 0; row < 300; row++) {
                boolean planted = seed % 2 == 0 && row % 3 == 0;
                older.add((planted ? plant.make : noise).apply(random));
                newer.add(planted ? plant.spoil.apply(older.getLast()) : noise.apply(random));
            }
            assertThat(compare(plant.type, older, newer, BY_ID)
                            .rows()
                            .changes()
                            .getFirst()
                            .cause())
                    .isNull();
        }
    }

    @Test
    void twoColumnsThatChangedPlacesNameEachOther() {
        var random = new Random(1);
        List<PartColumn> columns = List.of(
                MemoryTable.stored("id", Simple.INT64),
                MemoryTable.stored("a", Simple.UTF8),
                MemoryTable.stored("b", Simple.UTF8));
        List<List<Value>> rows = IntStream.range(0, 50)
                .mapToObj(id ->
                        List.<Value>of(new Value.Int(id), new Value.Text(word(random)), new Value.Text(word(random))))
                .toList();
        List<List<Value>> swapped = rows.stream()
                .map(row -> List.of(row.get(0), row.get(2), row.get(1)))
                .toList();
        assertThat(MemoryTable.compare(new MemoryTable(columns, rows), new MemoryTable(columns, swapped), BY_ID)
                        .rows()
                        .changes())
                .extracting(change -> change.cause().sentence())
                .containsExactly("a changed places with b in all 50 rows", "b changed places with a in all 50 rows");
    }

    @Test
    void aColumnCountsItsNullsAndItsLargestDifference() {
        List<Value> older = List.of(
                new Value.Int(1), Value.NULL, new Value.Int(Long.MAX_VALUE), new Value.Int(7), new Value.Int(4));
        List<Value> newer = List.of(
                Value.NULL, new Value.Int(2), new Value.Int(Long.MAX_VALUE - 9), new Value.Int(4), new Value.Int(4));
        assertThat(compare(Simple.INT64, older, newer, BY_ID).rows().changes())
                .containsExactly(new ColumnChange("v", 4, 1, 1, BigDecimal.valueOf(9), null, null));
    }

    private static Statements accepting(String option) {
        String[] words = option.split(" ", -1);
        String name =
                words[0].equals("--type") ? "types" : words[0].substring(2).replace('-', '_');
        return BY_ID.plus(Rule.valueOf(name.toUpperCase(Locale.ROOT)), words.length == 1 ? "true" : words[1]);
    }

    private static TableVerdict compare(DataType type, List<Value> older, List<Value> newer, Statements rules) {
        Function<List<Value>, MemoryTable> table = values -> new MemoryTable(
                List.of(MemoryTable.stored("id", Simple.INT64), MemoryTable.stored("v", type)),
                IntStream.range(0, values.size())
                        .mapToObj(id -> List.of(new Value.Int(id), values.get(id)))
                        .toList());
        return MemoryTable.compare(table.apply(older), table.apply(newer), rules);
    }

    private static UnaryOperator<Value> decimals(UnaryOperator<BigDecimal> change) {
        return value -> new Value.Decimal(change.apply(((Value.Decimal) value).value()));
    }

    private static UnaryOperator<Value> texts(UnaryOperator<String> change) {
        return value -> new Value.Text(change.apply(value.toString()));
    }

    private static String word(Random random) {
        return random.ints(4 + random.nextInt(5), 'a', 'z')
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
    }

    private static Value time(Random random) {
        return Value.Timestamp.of(1_767_225_600_000_000L + random.nextLong(365 * 86_400_000_000L), Unit.MICROSECOND);
    }

    private static Value date(Random random) {
        return new Value.Date(10_000 + random.nextInt(10_000));
    }
}
