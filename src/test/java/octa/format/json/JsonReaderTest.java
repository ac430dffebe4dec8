package octa.format.json;

import static octa.format.text.Texts.describe;
import static octa.format.text.Texts.gzip;
import static octa.format.text.Texts.json;
import static octa.format.text.Texts.utf8;
import static octa.format.text.Texts.zstd;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import octa.format.FileSchema.Evidence;
import octa.format.FormatException.Code;
import octa.format.SchemaReader;
import octa.format.SchemaReaderContract;
import octa.schema.DataType.Simple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonReaderTest extends SchemaReaderContract {
    private static final String RECORD = "{\"id\": 1, \"café\": [\"é\"], \"at\": {\"x\": 1.5, \"ok\": true}}";
    private static final List<String> COLUMNS =
            List.of("id: Int64", "café: List(Utf8)", "at: Struct(x: Float64, ok: Boolean)");
    private static final String MEBIBYTE = "1".repeat(1 << 20);

    @Override
    protected SchemaReader reader() {
        return new JsonReader();
    }

    @Override
    protected List<Sample> samples() throws IOException {
        return List.of(
                new Sample("json", utf8("\uFEFF[" + RECORD + ",\r\n" + RECORD + "]"), COLUMNS),
                new Sample("json", RECORD.getBytes(StandardCharsets.UTF_16), COLUMNS),
                new Sample("jsonl.gz", gzip(RECORD + "\n\n" + RECORD), COLUMNS),
                new Sample("ndjson.zst", zstd(RECORD + RECORD), COLUMNS));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            {'a': '1', 'b': '2026-10-14', 'c': 'true', 'd': ''} -> a: Utf8, b: Utf8, c: Utf8, d: Utf8
            {'a': 1} {'a': 2.5, 'b': null} -> a: Float64, b: Null
            {'a': 1, 'b': true, 'c': {}, 'd': []} {'a': 'x', 'b': 1, 'c': [], 'd': 1} -> a: Utf8, b: Utf8, c: Utf8, d: Utf8
            {'a': {'x': 1}, 'b': 1} {'a': 'x'} -> a: Utf8, b: Int64
            {'a': [], 'b': [[1], [null]], 'c': [1, 'x']} -> a: List(Null), b: List(List(Int64)), c: List(Utf8)
            [{'a': [{'x': 1}, {'y': 'z'}]}, null, {'a': null}] -> a: List(Struct(x: Int64, y: Utf8))
            {'a': NaN, 'b': -Infinity, 'c': 1e3, 'd': 9223372036854775808} -> a: Float64, b: Float64, c: Float64, d: Utf8
            """)
    void valuesGiveTheirTypes(String text, String columns) throws IOException {
        var file = json(text);
        assertThat(describe(file)).isEqualTo(columns);
        assertThat(file.ordered()).isFalse();
    }

    @Test
    void theEvidenceIsTheLineOfTheValue() throws IOException {
        var file = json("[\n" + "{'a':\n1},\n".repeat(20_000) + "{'a':\n'n/a'}]");
        assertThat(file.values().firstMisfit(List.of("a"), Simple.INT64)).contains(new Evidence(40_003, "n/a"));
    }

    @Test
    void windows1252IsReadEvenWhereItShowsLate() throws IOException {
        String text = "{\"id\": 1}\n".repeat(20_000) + RECORD;
        assertThat(columns("jsonl", text.getBytes(Charset.forName("windows-1252"))))
                .isEqualTo(COLUMNS);
    }

    @Test
    void anArrayCutAnywhereIsCutShort() {
        byte[] whole = utf8("[" + RECORD + ", " + RECORD + "]");
        for (int length = 1; length < whole.length; length++) {
            assertRefused("json", Arrays.copyOf(whole, length), Code.TRUNCATED);
        }
    }

    /** A tilde stands for a line end. */
    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            {"a": 1}~{"a": oops}~ -> CORRUPT -> line 2, which has an unexpected oops
            [{"a": 1},~] -> CORRUPT -> trailing comma
            // note~{"a": 1} -> CORRUPT -> line 1, which has a comment
            {"a": "x~{"a": 1}~ -> CORRUPT -> line 1, which has a line break
            [1, 2] -> WRONG_FORMAT -> not an object
            {"a": 1}~"x"~ -> WRONG_FORMAT -> line 2
            a,b~1,2 -> WRONG_FORMAT -> neither { nor [
            <html><body>502 -> WRONG_FORMAT -> HTML
            [] -> EMPTY -> no record
            ~~ -> EMPTY -> no record
            """)
    void aBadFileIsRefusedWithItsCause(String text, Code code, String cause) {
        assertThat(assertRefused("json", utf8(text.replace('~', '\n')), code).reason())
                .contains(cause);
    }

    @Test
    void nestingMayBe100LevelsDeep() throws IOException {
        assertThat(describe(json("{'a':" + "[".repeat(100) + "]".repeat(100) + "}")))
                .contains("List(Null)");
        assertRefused("json", utf8("{\"a\":" + "[".repeat(101)), Code.TOO_LARGE);
        assertRefused("json", utf8("{\"a\":".repeat(100_000)), Code.TOO_LARGE);
    }

    @Test
    void keysWithoutEndAreRefused() {
        String text = IntStream.rangeClosed(0, 100_000)
                .mapToObj(i -> "{\"k" + i + "\": 1}")
                .collect(Collectors.joining("\n"));
        assertThat(assertRefused("jsonl", utf8(text), Code.TOO_LARGE).reason()).contains("100,000");
    }

    @Test
    void aRecordMayBeUpTo64MiB() throws IOException {
        assertThat(columns("json.gz", gzip("{\"a\": \"", MEBIBYTE, 63, "\"}"))).containsExactly("a: Utf8");
        assertRefused("json.gz", gzip("{\"a\": \"", MEBIBYTE, 65, "\"}"), Code.TOO_LARGE);
        assertRefused("json.gz", gzip("{\"a\": ", MEBIBYTE, 65, "}"), Code.TOO_LARGE);
        assertRefused("json.gz", gzip("{\"", MEBIBYTE, 1, "\": 1}"), Code.TOO_LARGE);
    }
}
