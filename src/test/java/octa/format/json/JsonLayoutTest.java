package octa.format.json;

import static octa.format.text.Texts.describe;
import static octa.format.text.Texts.json;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import octa.format.FileSchema.Evidence;
import octa.format.Loading;
import octa.format.Loading.JsonLayout;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonLayoutTest {
    private static String each(int count, String separator, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(separator));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            {'a':{'7':1,'12':2},'b':{'7':'x','12':null}} -> BY_COLUMN -> a: Int64, b: Utf8
            {'2025':{'0':1},'2026':{'0':2}} -> BY_COLUMN -> 2025: Int64, 2026: Int64
            {'0':{'a':1},'1':{'a':2.5}} -> KEYED -> a: Float64
            {'columns':['a','b'],'data':[]} -> SPLIT -> a: Null, b: Null
            {'bill':{'city':'x'},'ship':{'city':'y'}} -> LINES -> bill: Struct(city: Utf8), ship: Struct(city: Utf8)
            {'line1':{'a':1},'line2':{'a':1}} -> LINES -> line1: Struct(a: Int64), line2: Struct(a: Int64)
            {'columns':3,'data':'x'} -> LINES -> columns: Int64, data: Utf8
            {'a':{'0':1}} {'a':{'0':2}} -> LINES -> a: Struct(0: Int64)
            """)
    void oneObjectIsATableOnlyWhereARuleSaysSo(String text, JsonLayout layout, String columns) throws IOException {
        var file = json(text);
        assertThat(describe(file)).isEqualTo(columns);
        assertThat(((Loading.Json) file.loading()).layout()).isEqualTo(layout);
    }

    @Test
    void aLargeTableIsKnownByItsStart() throws IOException {
        String cells = each(150_000, ",", i -> "'" + i + "':" + i);
        assertThat(describe(json("{'a':{" + cells + "},'b':{" + cells + "}}"))).isEqualTo("a: Int64, b: Int64");
        assertThat(describe(json("{" + each(150_000, ",", i -> "'id" + (10 + i) + "':{'n':1}") + "}")))
                .isEqualTo("n: Int64");
    }

    @Test
    void keysThatKeepChangingMakeAMap() throws IOException {
        var file = json(each(150_000, "\n", i -> "{'m':{'u" + i + "':" + (i == 99 ? "2.5" : "1") + "}}"));
        assertThat(describe(file)).isEqualTo("m: Map(Utf8, Float64)");
        assertThat(file.values().firstMisfit(List.of("m"), new DataType.MapOf(Simple.UTF8, Simple.INT64)))
                .contains(new Evidence(100, "2.5"));
        assertThat(describe(json(each(12, "\n", i -> "{'m':{'u" + i + "':{'n':[1]}}}"))))
                .isEqualTo("m: Map(Utf8, Struct(n: List(Int64)))");
    }

    @Test
    void manyKeysThatStayOrHoldDifferentKindsAreFields() throws IOException {
        String wide = "{'m':{" + each(300, ",", i -> "'f" + i + "':1") + "}}\n";
        assertThat(describe(json(wide.repeat(20)))).startsWith("m: Struct(");
        assertThat(describe(json(each(300, "\n", i -> "{'m':{'f" + i + "':" + (i % 2 == 0 ? "1" : "'x'") + "}}"))))
                .startsWith("m: Struct(");
    }

    @Test
    void anAbsentKeyIsANull() throws IOException {
        var values = json("{'a':1,'b':1,'c':1}\n{'a':1,'b':null,'c':1}\n{'a':1,'d':1}")
                .values();
        assertThat(values.firstNull("a")).isEmpty();
        assertThat(values.firstNull("b")).hasValue(2);
        assertThat(values.firstNull("c")).hasValue(3);
        assertThat(values.firstNull("d")).hasValue(1);
    }
}
