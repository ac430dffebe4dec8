package octa.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static octa.format.text.Texts.csv;
import static octa.format.text.Texts.describe;
import static octa.format.text.Texts.refusedCsv;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.Stream;
import octa.format.FileWarning;
import octa.format.FormatException.Code;
import octa.format.ReadOptions;
import octa.format.text.Texts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SavedByPeopleTest {
    private static final String CLEAN = """
            id,café,amount,day,paid
            1,Zoë,1200.5,2026-10-14,true
            2,Ann,3.25,2026-10-25,false
            """;
    private static final String COLUMNS = "id: Int64, café: Utf8, amount: Float64, day: Date32, paid: Boolean";
    private static final String SEMICOLONS = CLEAN.replace(',', ';');
    private static final String GERMAN = SEMICOLONS.replace('.', ',');

    static Stream<Arguments> spellings() {
        return Stream.of(
                saved("byte order mark", "UTF-8", "\uFEFF" + CLEAN),
                encoded("byte order mark", "UTF-16", "\uFEFF" + CLEAN, "UTF-16LE"),
                encoded("encoding", "UTF-16", "\uFEFF" + CLEAN, "UTF-16BE"),
                encoded("encoding", "UTF-16", CLEAN, "UTF-16LE"),
                encoded("encoding", "UTF-32", "\uFEFF" + CLEAN, "UTF-32LE"),
                encoded("encoding", "Windows-1252", CLEAN, "windows-1252"),
                saved("line ends", "CRLF", CLEAN.replace("\n", "\r\n")),
                saved("line ends", "CR", CLEAN.replace('\n', '\r')),
                saved("delimiter", "semicolon", SEMICOLONS),
                saved("delimiter", "pipe", CLEAN.replace(',', '|')),
                saved("delimiter", "tab", CLEAN.replace(',', '\t')),
                saved("sep= line", "yes", "sep=;\r\n" + SEMICOLONS),
                saved("delimiter", "\"§\"", "\uFEFFsep=§\n" + CLEAN.replace(',', '§')),
                saved("decimal mark", "comma", GERMAN),
                saved("decimal mark", "comma", CLEAN.replaceAll("(\\d+)\\.(\\d+)", "\"$1,$2\"")),
                saved("thousands separators", "yes", CLEAN.replace("1200.5", "\"1,200.5\"")),
                saved("thousands separators", "yes", GERMAN.replace("1200", "1.200")),
                saved("thousands separators", "yes", GERMAN.replace("1200", "1\u00A0200")),
                saved("thousands separators", "yes", GERMAN.replace("1200", "1\u202F200")),
                saved("thousands separators", "yes", SEMICOLONS.replace("1200", "1'200")),
                saved("dates", "Y/M/D", dates("2026/10/$1")),
                saved("dates", "D.M.Y", dates("$1.10.2026")),
                saved("order of day and month", "D/M/Y", dates("$1/10/2026")),
                saved("order of day and month", "M/D/Y", dates("10/$1/26")),
                saved("dates", "with the month's name", dates("$1-Oct-2026")),
                saved("dates", "with the month's name", dates("\"October $1, 2026\"")),
                saved("booleans", "TRUE", CLEAN.replace("true", "TRUE").replace("false", "FALSE")),
                saved("spaces around cells", "yes", CLEAN.replace(",", " , ").replace("Ann", "\"Lee, Ann\"")),
                saved("blank rows", "yes", CLEAN.replace("true\n", "true\n\n  \n,,,,\n")),
                saved("trailing delimiter", "yes", CLEAN.replace("\n", ",\n")),
                saved("trailing delimiter", "yes", CLEAN.replace("e\n", "e,\n")),
                saved("trailing delimiter", "yes", CLEAN.replace("paid", "paid,")),
                titled("Sales report,,,,\n,,,,\n" + CLEAN),
                titled("Sales report\n" + CLEAN),
                titled(",,Sales report,,\n" + CLEAN),
                titled("Sales, by day\n" + GERMAN),
                titled("Sales\nExported:,2026-10-26\nRows:,2\n\n" + CLEAN),
                titled("# Exported: 2026-10-26\n# Source: a, b\n" + CLEAN),
                titled("Sales, by day, in euros, net, final\n\n" + CLEAN),
                titled("Who,,What,,\n" + CLEAN));
    }

    private static String dates(String spelling) {
        return CLEAN.replaceAll("2026-10-(\\d+)", spelling);
    }

    private static Arguments titled(String text) {
        return saved("title rows above the header", "yes", text);
    }

    private static Arguments saved(String aspect, String how, String text) {
        return encoded(aspect, how, text, UTF_8.name());
    }

    private static Arguments encoded(String aspect, String how, String text, String charset) {
        return arguments(aspect, how, text.getBytes(Charset.forName(charset)));
    }

    @ParameterizedTest(name = "{0}: {1}")
    @MethodSource("spellings")
    void aMessySpellingGivesTheCleanColumnsAndIsNoted(String aspect, String how, byte[] bytes) throws IOException {
        var file = Texts.read(new CsvReader(), bytes, ReadOptions.defaults("csv"));
        assertThat(describe(file)).isEqualTo(COLUMNS);
        assertThat(Texts.doubts(file))
                .extracting(FileWarning::code)
                .isEqualTo(how.equals("Windows-1252") ? List.of("guessed-encoding") : List.of());
        assertThat(file.spelling()).containsEntry(aspect, how);
        assertThat(csv(CLEAN).spelling()).doesNotContainEntry(aspect, how);
    }

    /** A slash stands for a line end. */
    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            id,note/ -> id: Null, note: Null
            a,a,a_2,,a/1,2,3,4,5/ -> a: Int64, a_3: Int64, a_2: Int64, column_4: Int64, a_4: Int64
            ,name/x,Ann/y,Bob/ -> column_1: Utf8, name: Utf8
            ,name,n/x,Ann,pending/y,Bob,2/ -> column_1: Utf8, name: Utf8, n: Utf8
            a,b,/1,2,3/ -> a: Int64, b: Int64, column_3: Int64
            name,city/Ann,Oslo/ -> name: Utf8, city: Utf8
            name,city//Ann,Oslo/Bob,1/ -> name: Utf8, city: Utf8
            People//name,city/Ann,Oslo/ -> name: Utf8, city: Utf8
            Report//amount/1/2/ -> amount: Int64
            Exported,2026-10-14//id,n/1,2/ -> id: Int64, n: Int64
            land,2025,2026/Peru,1,2/ -> land: Utf8, 2025: Int64, 2026: Int64
            Sales/land,2025,2026/Peru,1,2/ -> land: Utf8, 2025: Int64, 2026: Int64
            land,2026-01-31/Peru,1/ -> land: Utf8, 2026-01-31: Int64
            `#,name/1,Ann/` -> #: Int64, name: Utf8
            `# id,name/a,Ann/` -> # id: Utf8, name: Utf8
            amount/1,5/2/ -> amount: Float64
            Sales, 2026/id,n/1,2/ -> id: Int64, n: Int64
            Sales/id,none/1,2/ -> id: Int64, none: Int64
            a,b//x,y//1,2/ -> a: Utf8, b: Utf8
            `#tag/news/sport/` -> #tag: Utf8
            `# note/amount/1/` -> amount: Int64
            name;price, EUR/x;2,5/y;3,5/ -> name: Utf8, price, EUR: Float64
            id,tags/1,a|b|c/2,d|e|f/ -> id: Int64, tags: Utf8
            note/a;b/c/d/ -> note: Utf8
            net|gross/1/2/ -> net|gross: Int64
            size,n/5" disk,1/"Dune" by Herbert,2/ -> size: Utf8, n: Int64
            "a ""b"" c",d/1,2/ -> a "b" c: Int64, d: Int64
            a;b/1.200;1,200/ -> a: Int64, b: Float64
            a,b/1.200,"1,200"/ -> a: Float64, b: Int64
            """)
    void theHeaderAndTheDelimiterAreFound(String text, String columns) throws IOException {
        var file = csv(text.replace('/', '\n'));
        assertThat(describe(file)).isEqualTo(columns);
        assertThat(Texts.doubts(file)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", textBlock = """
            a,b/1,2/3,4,5/ -> line 3 has 3 cells -> --delimiter
            a,b,c/1,2,3/4,5/6,7,8/ -> line 3 has 2 cells -> --delimiter
            a,b/x,y,z/u,v,w/ -> line 2 has 3 cells -> --delimiter
            name/Lee, Jo/Ann/ -> line 2 has 2 cells -> --delimiter
            a,b/1,"x/2,"y"/ -> line 2 -> --delimiter
            1,Ann,2.5/2,Bob,3.5/ -> line 1 -> --no-header
            Ann,1984/Bob,1990/ -> line 1 -> --no-header
            1,2,3/ -> line 1 -> --no-header
            Ann,1984,1985/Bob,1990,1999/ -> line 1 -> --no-header
            name/Ann/Bob/Lee, Jo/ -> line 4 has 2 cells -> --delimiter
            """)
    void anAmbiguousFileNamesTheLineAndTheOption(String text, String line, String option) {
        var refusal = refusedCsv(text.replace('/', '\n'));
        assertThat(refusal.code()).isEqualTo(Code.AMBIGUOUS);
        assertThat(refusal.reason()).contains(line, option);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            n/1/NA/NULL/2/ -> null-like-value -> line 3); if that means no value, pass --null-value NA --null-value NULL
            n/-/2026-10-14/ -> null-like-value -> would be Date32
            id,n/1,2/2,3/All,5/ -> odd-row -> "All" on line 4
            id,n/,kg/1,2/2,3/ -> odd-row -> "kg" on line 2
            name/Lee, Jo/Doe, Al/ -> title-rows -> line 2 was read as the header
            id,7/1,2/ -> doubtful-header -> --no-header
            land,2020,2025/Peru,1,2/ -> doubtful-header -> "2020"
            name,1,2,3/Ann,5,4,5/ -> doubtful-header -> --no-header
            n/1/(2.5)/(3)/ -> odd-number -> "(2.5)" on line 3
            n/−1/2/ -> odd-number -> "−1" on line 2
            """)
    void aDoubtIsAWarningThatNamesItsCause(String text, String code, String cause) throws IOException {
        List<FileWarning> warnings = Texts.doubts(csv(text.replace('/', '\n')));
        assertThat(warnings).extracting(FileWarning::code).containsExactly(code);
        assertThat(warnings.getFirst().message()).contains(cause);
    }

    @Test
    void aWordLikeNaAmongOtherTextIsNoCauseForAWarning() throws IOException {
        assertThat(csv("land,only\nNA,NA\nDE,NA\n1,NA\n").warnings()).isEmpty();
    }

    @Test
    void theOptionsSettleWhatIsAmbiguous() throws IOException {
        assertThat(describe(csv("1,NA\n2,3.5\n", new ReadOptions("csv", null, false, List.of("NA")))))
                .isEqualTo("column_1: Int64, column_2: Float64");
        assertThat(describe(csv("name\nLee, Jo\nAnn\n", new ReadOptions("csv", '\t', true, List.of()))))
                .isEqualTo("name: Utf8");
        assertThat(describe(csv("a b\n1 2\n", new ReadOptions("csv", ' ', true, List.of()))))
                .isEqualTo("a: Int64, b: Int64");
        assertThat(describe(csv("a¦b\n1¦—\n", new ReadOptions("csv", '¦', true, List.of("—")))))
                .isEqualTo("a: Int64, b: Null");
    }

    @Test
    void aTsvFileOfOneColumnKeepsItsCommas() throws IOException {
        assertThat(describe(csv("name\nLee, Jo\nDoe, Al\n", ReadOptions.defaults("tsv"))))
                .isEqualTo("name: Utf8");
    }
}
