package octa.format.csv;

import static octa.format.text.Texts.csv;
import static octa.format.text.Texts.describe;
import static octa.format.text.Texts.refusedCsv;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import octa.format.FormatException.Code;
import octa.format.Loading;
import octa.format.TextSettings;
import octa.format.csv.DelimiterRule.Split;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DialectTest {
    private static Loading.Delimited loading(String text) throws IOException {
        return (Loading.Delimited) csv(text.replace('/', '\n')).loading();
    }

    @ParameterizedTest
    @EnumSource
    void aDelimiterRuleIsTheFirstToHoldForItsExample(DelimiterRule rule) {
        List<Integer> widths = Stream.of(rule.example().split("/"))
                .map(line -> line.split(";").length)
                .toList();
        var split = new Split(';', widths, false, true);
        assertThat(Stream.of(DelimiterRule.values()).filter(other -> other.holds(split)))
                .startsWith(rule);
    }

    @Test
    void eachQuotingRuleReadsItsExample() throws IOException {
        assertThat(loading(QuotingRule.BACKSLASH.example()).escape()).isEqualTo('\\');
        assertThat(loading(QuotingRule.UNQUOTED.example()).quote()).isNull();
    }

    @Test
    void anEscapeMayFirstShowLate() throws IOException {
        assertThat(loading("id,name/" + "1,ash/".repeat(50_000) + "2,\"30\\\"\"/3,elm/")
                        .escape())
                .isEqualTo('\\');
    }

    @Test
    void aFileThatIsSoundAsRfc4180IsReadSo() throws IOException {
        assertThat(loading("id,path/1,\"C:\\a, b\\\"/2,C:\\/").escape()).isNull();
        assertThat(loading("id\tnote\tn/1\t\"a\tb/c\"\t2/").quote()).isEqualTo('"');
    }

    @Test
    void aCutInsideAQuoteIsNotTakenForText() {
        assertThat(refusedCsv("id\tname\n1\tash\n2\t\"el").code()).isEqualTo(Code.TRUNCATED);
        assertThat(refusedCsv("id\tname\n1\tash\n2\t\"elm\ntr").code()).isEqualTo(Code.TRUNCATED);
    }

    @Test
    void hiveQuotesNothingAndWritesNullItsOwnWay() throws IOException {
        assertThat(describe(csv(
                        "1\1\"a\1\\N\n2\1b\0012.5\n",
                        TextSettings.of(null, false, List.of()).forExtension("csv"))))
                .isEqualTo("column_1: Int64, column_2: Utf8, column_3: Float64");
    }

    @Test
    void settingsThatCannotBeMetAreRefused() {
        assertThatThrownBy(() -> TextSettings.of(";", true, List.of()).withMarks(";", null, null))
                .hasMessageContaining("must all differ");
        assertThatThrownBy(() -> TextSettings.DETECTED.withMarks("ab", null, null))
                .hasMessageContaining("quote 'ab'");
        assertThatThrownBy(() -> TextSettings.DETECTED.withPlace(null, 0, null)).hasMessageContaining("from 1");
        assertThatThrownBy(() -> csv(
                        "a\n1\n", TextSettings.DETECTED.withPlace(null, 9, null).forExtension("csv")))
                .hasMessageContaining("line 9");
    }
}
