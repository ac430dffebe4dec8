package octa.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static octa.format.text.Texts.describe;
import static octa.format.text.Texts.join;
import static octa.format.text.Texts.utf8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Random;
import octa.format.FileSchema;
import octa.format.TextSettings;
import octa.format.csv.CsvReader;
import octa.schema.Column;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EncodingTest {
    private static FileSchema.Inferred read(byte[] bytes, String encoding) throws IOException {
        return Texts.read(
                new CsvReader(),
                bytes,
                TextSettings.DETECTED.withEncoding(encoding).forExtension("csv"));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", textBlock = """
            Windows-1252 -> año,señal -> Muñoz,1
            Windows-1252 -> Straße,Größe,Maß,año -> Köln,1,2,3
            Windows-1252 -> temp °C,µg/m³ -> 1,2
            Windows-1252 -> päivä,hääyö -> €€€€,1
            Shift_JIS -> 番号,名前,金額 -> 1,山田商店さくら食堂,1.5
            EUC-KR -> 번호,이름,금액 -> 1,서울상점 부산식당,1.5
            GB18030 -> 编号,名称,金额 -> 1,北京商店上海食堂,1.5
            Windows-1251 -> номер,имя,сумма -> 1,Иванов Петров,1.5
            """)
    void aLegacyEncodingIsGuessedAndSaidToBe(String encoding, String header, String row) throws IOException {
        var file = read((header + "\n" + row + "\n").getBytes(Charset.forName(encoding)), null);
        assertThat(file.schema().columns()).extracting(Column::name).containsExactly(header.split(","));
        assertThat(file.warnings()).singleElement().satisfies(warning -> {
            assertThat(warning.code()).isEqualTo("guessed-encoding");
            assertThat(warning.message()).contains(encoding, "--encoding");
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
    void utf16NeedsNoMark(String encoding) throws IOException {
        assertThat(describe(read("é\n1".getBytes(Charset.forName(encoding)), null)))
                .isEqualTo("é: Int64");
    }

    @Test
    void theOptionOverrulesTheGuessButNotAMark() throws IOException {
        var file = read("ilość\n1\n".getBytes(Charset.forName("windows-1250")), "windows-1250");
        assertThat(describe(file)).isEqualTo("ilość: Int64");
        assertThat(file.warnings()).isEmpty();
        assertThat(describe(read(utf8("\uFEFFilość\n1\n"), "windows-1250"))).isEqualTo("ilość: Int64");
        assertThat(read(utf8("n\n1\n"), "windows-1250").spelling()).doesNotContainKey("encoding");
        assertThatThrownBy(() -> read(new byte[1], "latin 99")).hasMessageContaining("encoding 'latin 99'");
    }

    @Test
    void utf8WhoseFirstAccentComesLateIsNoGuess() throws IOException {
        var file = read(utf8("note\n" + "the one that they wanted\n".repeat(9000) + "café\n"), null);
        assertThat(file.spelling()).containsEntry("encoding", "UTF-8");
        assertThat(file.warnings()).isEmpty();
    }

    @Test
    void bytesThatDoNotDecodeAreAWarning() throws IOException {
        var file = read(join(utf8("café\n" + "x\n".repeat(9000)), new byte[] {'a', (byte) 0xE9, '\n'}), null);
        assertThat(describe(file)).isEqualTo("café: Utf8");
        assertThat(file.warnings())
                .singleElement()
                .satisfies(warning -> assertThat(warning.code()).isEqualTo("undecodable-bytes"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "GB18030"})
    void aCharacterMayLieAcrossBuffers(String encoding) throws IOException {
        var text = new StringBuilder();
        String[] characters = {"a", "é", "東", "😀"};
        new Random(1).ints(100_000, 0, 4).forEach(i -> text.append(characters[i]));
        Charset charset = Charset.forName(encoding);
        var in = new Utf8Stream(new ByteArrayInputStream(text.toString().getBytes(charset)), charset);
        assertThat(new String(in.readAllBytes(), UTF_8)).isEqualTo(text.toString());
        assertThat(in.isDamaged()).isFalse();
    }
}
