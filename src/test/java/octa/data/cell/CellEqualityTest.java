package octa.data.cell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import octa.data.model.Both;
import octa.format.Value;
import octa.run.Run;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Unit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** When two cells are equal, rule by rule. */
class CellEqualityTest {
    record Sample(DataType type, boolean inferred, Value value) {}

    private static final DataType DECIMAL = new DataType.Decimal(128, 38, 2);
    private static final DataType INSTANT = new DataType.Timestamp(Unit.MICROSECOND, "UTC");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            7                      | int     | 7                     | true
            7.0                    | int     | 7                     | true
            1e3                    | int     | 1000                  | true
            007                    | int     | 7                     | false
            7.5                    | int     | 7                     | false
            9007199254740993       | int     | 9007199254740993      | true
            9007199254740993       | int     | 9007199254740992      | false
            1e999999               | int     | 0                     | false
            1.0                    | decimal | 1.00                  | true
            1.005                  | decimal | 1.00                  | false
            123456789012345678901.5 | decimal | 123456789012345678901.50 | true
            0.1                    | double  | 0.1                   | true
            0.10                   | double  | 0.1                   | true
            0.10000000000000001    | double  | 0.1                   | false
            0.3                    | double  | 0.30000000000000004   | false
            9007199254740993       | double  | 9007199254740992      | false
            1e23                   | double  | 1e23                  | true
            5e-324                 | double  | 4.9e-324              | true
            4e-324                 | double  | 4.9e-324              | false
            1e-400                 | double  | 0                     | false
            1e400                  | double  | Infinity              | false
            -inf                   | double  | -Infinity             | true
            nan                    | double  | NaN                   | true
            0.1                    | float   | 0.1                   | true
            0.100000001            | float   | 0.1                   | false
            16777217               | float   | 16777216              | false
            TRUE                   | bool    | true                  | true
            1                      | bool    | true                  | false
            2026-10-14 11:00+02    | instant | 2026-10-14T09:00:00Z  | true
            2026-10-14             | instant | 2026-10-14T00:00:00Z  | true
            2026-10-14T09:00:00.0000001Z | instant | 2026-10-14T09:00:00Z | false
            2026-02-30             | instant | 2026-03-02T00:00:00Z  | false
            1.0                    | string  | 1                     | false
            '7 '                   | string  | 7                     | false
            """)
    void textIsReadAsTheStoredTypeOnlyWithoutLoss(String text, String type, String stored, boolean equal) {
        Sample other = switch (type) {
            case "int" -> whole(Long.parseLong(stored));
            case "decimal" -> decimal(stored);
            case "double" -> real(Double.parseDouble(stored));
            case "float" -> stored(Simple.FLOAT32, new Value.Real(Float.parseFloat(stored), 32));
            case "bool" -> stored(Simple.BOOLEAN, new Value.Bool(Boolean.parseBoolean(stored)));
            case "instant" ->
                stored(INSTANT, new Value.Timestamp(Instant.parse(stored).getEpochSecond(), 0));
            default -> string(stored);
        };
        assertThat(areEqual(written(Simple.UTF8, text, null), other, 0)).isEqualTo(equal);
    }

    static Stream<Arguments> pairs() {
        var one = new Value.Int(1);
        var two = new Value.Int(2);
        var a = new Value.Text("a");
        var b = new Value.Text("b");
        var texts = new DataType.ListOf(Simple.UTF8);
        var map = new DataType.MapOf(Simple.UTF8, Simple.INT64);
        var struct = new DataType.Struct(List.of(new Column("a", Simple.INT64), new Column("b", Simple.INT64)));
        Sample ab = stored(struct, new Value.Struct(List.of("a", "b"), List.of(one, two)));
        Sample entries = stored(map, new Value.MapOf(List.of(a, b), List.of(one, two)));
        Sample json = new Sample(
                struct,
                true,
                new Value.Struct(List.of("b", "a"), List.of(new Value.Written("2", two), new Value.Written("1", one))));
        return Stream.of(
                arguments(whole(3), real(3), true),
                arguments(whole(3), decimal("3.00"), true),
                arguments(whole(Long.MAX_VALUE), real(0x1p63), false),
                arguments(whole(Long.MIN_VALUE), real(-0x1p63), true),
                arguments(stored(Simple.UINT64, Value.unsigned(Long.MIN_VALUE)), real(0x1p63), true),
                arguments(stored(Simple.UINT64, Value.unsigned(-1)), whole(-1), false),
                arguments(decimal("0.25"), real(0.25), true),
                arguments(decimal("0.10"), real(0.1), false),
                arguments(stored(Simple.FLOAT32, new Value.Real(0.1f, 32)), real(0.1), false),
                arguments(real(0.0), real(-0.0), true),
                arguments(real(Double.NaN), real(Double.longBitsToDouble(-1)), true),
                arguments(real(Double.NaN), stored(Simple.FLOAT64, Value.NULL), false),
                arguments(whole(1), stored(Simple.BOOLEAN, new Value.Bool(true)), false),
                arguments(whole(1), stored(Simple.DATE32, new Value.Date(1)), false),
                arguments(whole(7), string("7"), false),
                arguments(string(""), stored(Simple.UTF8, Value.NULL), false),
                arguments(
                        stored(INSTANT, Value.Timestamp.of(-1, Unit.MILLISECOND)),
                        stored(INSTANT, Value.Timestamp.of(-1_000_000, Unit.NANOSECOND)),
                        true),
                arguments(
                        stored(INSTANT, Value.Timestamp.of(1, Unit.SECOND)),
                        stored(new DataType.Duration(Unit.SECOND), Value.Duration.of(1, Unit.SECOND)),
                        false),
                arguments(written(Simple.INT64, "1", one), written(Simple.FLOAT64, "1,0", decimal("1.0").value), true),
                arguments(written(Simple.UTF8, "1", null), written(Simple.FLOAT64, "1.0", decimal("1.0").value), false),
                arguments(written(Simple.FLOAT64, "01.5", decimal("1.5").value), real(1.5), false),
                arguments(ab, stored(struct, new Value.Struct(List.of("b", "a"), List.of(two, one))), true),
                arguments(ab, stored(struct, new Value.Struct(List.of("b", "a"), List.of(one, two))), false),
                arguments(
                        stored(struct, Value.NULL),
                        stored(struct, new Value.Struct(List.of("a", "b"), List.of(Value.NULL, Value.NULL))),
                        false),
                arguments(entries, stored(map, new Value.MapOf(List.of(b, a), List.of(two, one))), true),
                arguments(entries, stored(map, new Value.MapOf(List.of(b, a), List.of(one, two))), false),
                arguments(json, ab, true),
                arguments(json, entries, true),
                arguments(ab, entries, false),
                arguments(
                        stored(texts, new Value.ListOf(List.of(a, b))),
                        stored(texts, new Value.ListOf(List.of(b, a))),
                        false),
                arguments(
                        stored(texts, new Value.ListOf(List.of(a, b))),
                        stored(texts, new Value.ListOf(List.of(new Value.Text("ab")))),
                        false),
                arguments(stored(texts, new Value.ListOf(List.of())), stored(texts, Value.NULL), false));
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void valuesCompareByWhatTheyAre(Sample one, Sample other, boolean equal) {
        assertThat(areEqual(one, other, 0)).isEqualTo(equal);
        assertThat(areEqual(other, one, 0)).isEqualTo(equal);
    }

    @Test
    void aToleranceIsRelativeAndOnlyForFloats() {
        assertThat(areEqual(real(1e9), real(1e9 + 1), 1e-6)).isTrue();
        assertThat(areEqual(whole(1_000_000_000), real(1e9 + 1), 1e-6)).isTrue();
        assertThat(areEqual(real(1e-9), real(2e-9), 1e-6)).isFalse();
        assertThat(areEqual(real(Double.POSITIVE_INFINITY), real(Double.MAX_VALUE), 1e-6))
                .isFalse();
        assertThat(areEqual(real(Double.NaN), real(1), 1e-6)).isFalse();
        assertThat(areEqual(whole(1_000_000_000), whole(1_000_000_001), 1e-6)).isFalse();
        assertThat(areEqual(decimal("1000000.00"), decimal("1000000.01"), 1e-6)).isFalse();
    }

    private static boolean areEqual(Sample older, Sample newer, double tolerance) {
        var sides = new Both<>(older, newer);
        Both<ColumnSource> sources =
                Both.each(side -> new ColumnSource(side, sides.get(side).type, sides.get(side).inferred, false));
        var rule = new CellRule("c", sources.list(), tolerance > 0, new PlanNotes(List.of(), new Run()));
        Both<byte[]> bytes = sides.map(sample -> {
            var encoder = new RowEncoder(new int[] {0}, new CellRule[] {rule});
            encoder.encode(new Value[] {sample.value});
            return Arrays.copyOf(encoder.bytes(), encoder.length());
        });
        boolean equal = tolerance > 0
                ? RowBytes.isClose(bytes.older(), bytes.newer(), tolerance)
                : Arrays.equals(bytes.older(), bytes.newer());
        assertThat(RowBytes.differingCells(bytes.older(), bytes.newer(), tolerance)
                        .isEmpty())
                .isEqualTo(equal);
        return equal;
    }

    private static Sample stored(DataType type, Value value) {
        return new Sample(type, false, value);
    }

    private static Sample written(DataType type, String text, Value meaning) {
        return new Sample(type, true, new Value.Written(text, meaning));
    }

    private static Sample whole(long number) {
        return stored(Simple.INT64, new Value.Int(number));
    }

    private static Sample real(double number) {
        return stored(Simple.FLOAT64, new Value.Real(number, 64));
    }

    private static Sample decimal(String number) {
        return stored(DECIMAL, new Value.Decimal(new BigDecimal(number)));
    }

    private static Sample string(String text) {
        return stored(Simple.UTF8, new Value.Text(text));
    }
}
