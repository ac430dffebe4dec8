package octa.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import octa.data.model.Both;
import octa.data.model.TableVerdict;
import octa.data.part.PartColumn;
import octa.data.rule.Rule;
import octa.data.rule.Statements;
import octa.format.FileSchema;
import octa.format.Value;
import octa.format.Value.Origin;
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
            1.0e3                  | int     | 1000                  | true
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
            0.10000000000000001    | double  | 0.1                   | true
            0.10000000000000002    | double  | 0.1                   | false
            1.0000000000000001     | double  | 1                     | false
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
            0.100000001            | float   | 0.1                   | true
            0.100000002            | float   | 0.1                   | false
            16777217               | float   | 16777216              | false
            TRUE                   | bool    | true                  | true
            1                      | bool    | true                  | true
            t                      | bool    | true                  | true
            2                      | bool    | true                  | false
            \\x6162                 | binary  | ab                    | true
            \\x6162                 | binary  | \\x6162                | true
            \\x6162                 | string  | ab                    | false
            1880-01-01 07:03:58-04:56:02 | instant | 1880-01-01T12:00:00Z | true
            2026-10-14 11:00+02    | instant | 2026-10-14T09:00:00Z  | true
            2026-10-14             | instant | 2026-10-14T00:00:00Z  | false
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
            case "binary" -> stored(Simple.BINARY, new Value.Bytes(stored.getBytes(UTF_8)));
            default -> string(stored);
        };
        assertThat(areEqual(written(Simple.UTF8, text), other, 0)).isEqualTo(equal);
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
                new Value.Struct(
                        List.of("b", "a"),
                        List.of(new Value.Written("2", Origin.LITERAL), new Value.Written("1", Origin.LITERAL))));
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
                arguments(written(Simple.INT64, "1"), written(Simple.FLOAT64, "1,0"), true),
                arguments(
                        new Sample(Simple.UTF8, true, new Value.Written("1", Origin.STRING)),
                        new Sample(Simple.UTF8, true, new Value.Written("1.0", Origin.STRING)),
                        false),
                arguments(written(Simple.FLOAT64, "01.5"), real(1.5), false),
                arguments(written(Simple.UTF8, "{\"b\": 2, \"a\": 1}"), ab, true),
                arguments(written(Simple.UTF8, "{'b': 2, 'a': 1}"), ab, false),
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
    void aToleranceIsRelativeAndSparesWholeNumbers() {
        assertThat(areEqual(real(1e9 + 0.5), real(1e9 + 1.5), 1e-6)).isTrue();
        assertThat(areEqual(whole(1_000_000_000), real(1e9 + 0.5), 1e-6)).isTrue();
        assertThat(areEqual(whole(1_000_000_000), real(1e9 + 1), 1e-6)).isFalse();
        assertThat(areEqual(real(1e9), real(1e9 + 1), 1e-6)).isFalse();
        assertThat(areEqual(real(1e-9), real(2e-9), 1e-6)).isFalse();
        assertThat(areEqual(real(Double.POSITIVE_INFINITY), real(Double.MAX_VALUE), 1e-6))
                .isFalse();
        assertThat(areEqual(real(Double.NaN), real(1), 1e-6)).isFalse();
        assertThat(areEqual(whole(1_000_000_000), whole(1_000_000_001), 1e-6)).isFalse();
        assertThat(areEqual(decimal("1" + "0".repeat(22)), decimal("1" + "0".repeat(21) + "1"), 1e-6))
                .isFalse();
        assertThat(areEqual(decimal("1000000.00"), decimal("1000000.01"), 1e-6)).isTrue();
        var list = new DataType.ListOf(Simple.FLOAT64);
        Function<Double, Sample> nested = x -> stored(list, new Value.ListOf(List.of(new Value.Real(x, 64))));
        assertThat(areEqual(nested.apply(0.1), nested.apply(0.10000001), 1e-6)).isTrue();
        assertThat(areEqual(nested.apply(0.1), nested.apply(0.1001), 1e-6)).isFalse();
    }

    @Test
    void aTimestampThatDeclaresNoZoneFitsBothKinds() {
        var local = new DataType.Timestamp(Unit.NANOSECOND, null);
        var int96 = new PartColumn("c", local, PartColumn.Writing.STORED, FileSchema.Note.UNDECLARED_ZONE);
        BiFunction<PartColumn, Long, MemoryTable> table =
                (column, second) -> new MemoryTable(List.of(column), List.of(List.of(new Value.Timestamp(second, 0))));
        Statements inTokyo = Statements.NONE.plus(Rule.TIME_ZONE, "Asia/Tokyo");
        for (DataType type : List.of(local, INSTANT)) {
            for (Statements rules : List.of(Statements.NONE, inTokyo)) {
                assertThat(MemoryTable.compare(
                                        table.apply(int96, 0L), table.apply(MemoryTable.stored("c", type), 0L), rules)
                                .sameData())
                        .isTrue();
            }
            TableVerdict shifted = MemoryTable.compare(
                    table.apply(int96, 0L), table.apply(MemoryTable.stored("c", type), 9 * 3600L), inTokyo);
            assertThat(shifted.sameData()).isEqualTo(type.equals(local));
        }
    }

    private static boolean areEqual(Sample older, Sample newer, double tolerance) {
        Both<MemoryTable> sides = new Both<>(older, newer)
                .map(sample -> new MemoryTable(
                        List.of(
                                MemoryTable.stored("id", Simple.INT64),
                                new PartColumn(
                                        "c",
                                        sample.type,
                                        sample.inferred ? PartColumn.Writing.CELLS : PartColumn.Writing.STORED,
                                        null)),
                        List.of(List.of(new Value.Int(1), sample.value))));
        Statements keyed = Statements.NONE
                .plus(Rule.KEY, "id")
                .plus(Rule.TOLERANCE, tolerance > 0 ? Double.toString(tolerance) : null);
        TableVerdict verdict = MemoryTable.compare(sides.older(), sides.newer(), keyed);
        assertThat(verdict.rows().examples(1))
                .allSatisfy(row -> assertThat(row.changes())
                        .singleElement()
                        .matches(edit -> !Objects.equals(edit.older(), edit.newer())));
        return verdict.sameData();
    }

    private static Sample stored(DataType type, Value value) {
        return new Sample(type, false, value);
    }

    private static Sample written(DataType type, String text) {
        return new Sample(type, true, new Value.Written(text, Origin.BARE));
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
