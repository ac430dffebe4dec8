package octa.format.infer;

import static octa.format.text.Texts.column;
import static octa.format.text.Texts.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import octa.format.FileSchema.Evidence;
import octa.format.FileSchema.Values;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Unit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ValuesTest {
    private static final List<String> V = List.of("v");

    static Stream<Arguments> limits() {
        return Stream.of(
                arguments(Simple.INT8, "-128|127", "128"),
                arguments(Simple.UINT8, "0|255", "-1"),
                arguments(Simple.INT32, "1|2,147,483,647", "2,147,483,648"),
                arguments(Simple.INT64, "1|2", "00501"),
                arguments(Simple.INT64, "1", "1.200"),
                arguments(Simple.UINT64, "18446744073709551615", "18446744073709551616"),
                arguments(Simple.FLOAT16, "0.5|2047", "70000"),
                arguments(Simple.FLOAT32, "0.33333334|1e30|NaN", "0.1234567890123"),
                arguments(Simple.FLOAT64, "1|2,5", "n/a"),
                arguments(new DataType.Decimal(128, 10, 2), "12345678.90|1.500|7", "0.125"),
                arguments(new DataType.Decimal(128, 6, 2), "1.200,5|3,25", "12.000,5"),
                arguments(new DataType.Decimal(128, 38, 0), "123456789012345678901234567890", "NaN"),
                arguments(Simple.BOOLEAN, "TRUE", "1"),
                arguments(Simple.DATE64, "14.10.2026", "14.10.2026 09:30"),
                arguments(new DataType.Time(Unit.MILLISECOND), "09:30:00.123000", "09:30:00.1234"),
                arguments(new DataType.Timestamp(Unit.SECOND, null), "2026-10-14", "2026-10-14 09:30:00.5"),
                arguments(new DataType.Timestamp(Unit.NANOSECOND, null), "2026-10-14 09:30", "9999-12-31"),
                arguments(new DataType.Timestamp(Unit.MILLISECOND, "CET"), "2026-10-14T09:30Z", "2026-10-14T09:30"),
                arguments(new DataType.Dictionary(Simple.INT32, Simple.INT16), "1", "40000"),
                arguments(new DataType.ListOf(Simple.INT64), "", "1"),
                arguments(Simple.NULL, "", "1"));
    }

    @ParameterizedTest(name = "{0} holds {1} but not {2}")
    @MethodSource("limits")
    void theFirstValueThatATypeCannotHoldIsNamed(DataType type, String fitting, String misfit) throws IOException {
        String[] cells = fitting.split("\\|");
        assertThat(column(cells).values().allFit(V, type)).isTrue();
        Values values =
                column((fitting + "|" + misfit + "|" + fitting).split("\\|")).values();
        assertThat(values.allFit(V, type)).isFalse();
        assertThat(values.firstMisfit(V, type)).contains(new Evidence(cells.length + 2, misfit));
    }

    @Test
    void anyCellFitsAnyStorageOfText() throws IOException {
        for (DataType type : List.of(
                Simple.UTF8, Simple.LARGE_UTF8, Simple.UTF8_VIEW, new DataType.Dictionary(Simple.INT8, Simple.UTF8))) {
            assertThat(column("10001", "2026-10-14").values().allFit(V, type)).isTrue();
            assertThat(column("10001").values().allFit(V, type)).isTrue();
        }
    }

    @Test
    void aLongValueIsCut() throws IOException {
        assertThat(column("1", "é".repeat(100_000)).values().firstMisfit(V, Simple.INT64))
                .contains(new Evidence(3, "é".repeat(80) + "…"));
    }

    @Test
    void nestedValuesAreFoundByTheirPath() throws IOException {
        Values values = json("""
                        {'v': [{'price': 1, 'on': '2026-10-14'}], 'pair': [1, 2], 'tally': {'a': 1}}
                        {'v': [{'price': 2}, {'price': 300}], 'pair': [3, 4], 'tally': {'b': 2.5}}
                        {'v': [{'price': '12'}], 'pair': [5]}
                        """).values();
        var price = List.of("v", Values.ELEMENT, "price");
        assertThat(values.firstMisfit(price, Simple.INT8)).contains(new Evidence(2, "300"));
        assertThat(values.firstMisfit(price, Simple.INT64)).contains(new Evidence(3, "12"));
        assertThat(values.allFit(V, items(Simple.LARGE_UTF8))).isTrue();
        assertThat(values.firstMisfit(V, items(Simple.INT32))).contains(new Evidence(3, "12"));
        assertThat(values.allFit(V, Simple.UTF8)).isFalse();
        assertThat(values.firstMisfit(List.of("pair"), new DataType.FixedSizeList(Simple.INT8, 2)))
                .contains(new Evidence(3, "[…]"));
        var tally = List.of("tally");
        assertThat(values.allFit(tally, new DataType.MapOf(Simple.UTF8, Simple.FLOAT32)))
                .isTrue();
        assertThat(values.allFit(tally, new DataType.MapOf(Simple.UTF8, Simple.INT64)))
                .isFalse();
        assertThat(values.firstMisfit(tally, new DataType.Struct(List.of(new Column("a", Simple.INT64)))))
                .contains(new Evidence(2, "2.5"));
    }

    private static DataType items(DataType price) {
        var item = new DataType.Struct(List.of(new Column("on", Simple.DATE32), new Column("price", price)));
        return new DataType.ListOf(DataType.ListLayout.LARGE_LIST, item);
    }
}
