package octa.format.layout;

import static octa.format.text.Texts.csv;
import static octa.format.text.Texts.describe;
import static octa.format.text.Texts.refusedCsv;
import static octa.format.text.Texts.utf8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import octa.format.FileSchema;
import octa.format.FileWarning;
import octa.format.FormatException.Code;
import octa.format.Loading;
import octa.format.TextSettings;
import octa.format.text.Cells;
import octa.format.text.MemoryBudget;
import octa.run.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A slash stands for a line end. */
class LayoutRulesTest {
    private static final String TABLE = "id,name,amount/1,ash,1.5/2,elm,2.5/";
    private static final String COLUMNS = "id: Int64, name: Utf8, amount: Float64";

    private static FileSchema.Inferred read(String text) throws IOException {
        return csv(text.replace('/', '\n'));
    }

    private static FileSchema.Inferred read(String text, TextSettings settings) throws IOException {
        return csv(text.replace('/', '\n'), settings.forExtension("csv"));
    }

    @ParameterizedTest
    @EnumSource
    void aTitleRuleHoldsForItsExample(TitleRule rule) throws IOException {
        Iterator<String> lines = List.of(rule.example().split("/")).iterator();
        Cells.Source source = row -> {
            if (!lines.hasNext()) {
                return false;
            }
            String line = lines.next();
            row.start(utf8(line), 1);
            int at = 0;
            for (String cell : line.split(",", -1)) {
                row.add(at, at + cell.length());
                at += cell.length() + 1;
            }
            return true;
        };
        var top = new TopRows(source, new Cells(false), false, new MemoryBudget(new Run()));
        assertThat(rule.holds(top, top.size() - 3, top.size() - 2)).isTrue();
        assertThat(HeaderFinder.find(top)).isEqualTo(top.size() - 2);
    }

    @ParameterizedTest
    @EnumSource
    void aFooterRuleLeavesOutTheLastLineOfItsExample(FooterRule rule) throws IOException {
        int last = rule.example().split("/").length;
        assertThat(read(rule.example()).warnings())
                .extracting(FileWarning::message)
                .containsExactly("line " + last + " was left out as a footer; --footer-rows (footer_rows) settles it");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            `# a "quote,"/# b/T#3,x/3,oak,1/` -> lines 1-2, 6 were left out as comments
            `Trees/# note/T# more/` -> lines 2, 6 were left out as comments
            `# made by a, b, c/T` -> line 1 was left out as comments
            Made for Oslo, Bergen, Moss, and Ski/T -> line 1 was left out as a title
            Account:,40021/From:,2026-01-01//T -> lines 1-2 were left out as a title
            Report/a,b,c,d/1,2,3,4//T -> lines 1-3 were left out as a title
            T(2 rows) -> line 4 was left out as a footer
            TTotal,2,4.0/ -> line 4 was left out as a footer
            TTRAILER,2/ -> line 4 was left out as a footer
            T/Count,Sum/2,4.0/ -> lines 5-6 were left out as a footer
            T,,/Total,2,4.0/,,/Source: the nursery,,/,,/ -> lines 5, 7 were left out as a footer
            Trees//T/one note/two notes/three notes/four notes -> lines 7-10 were left out as a footer
            """)
    void linesAroundTheTableAreLeftOutAndNamed(String text, String warning) throws IOException {
        var file = read(text.replaceFirst("(?<![^/])T(?!rees)", TABLE));
        assertThat(describe(file)).isEqualTo(COLUMNS);
        assertThat(file.warnings())
                .anySatisfy(found -> assertThat(found.message()).startsWith(warning));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            3,oak,ask us -> id: Int64, name: Utf8, amount: Utf8
            not known,oak,3 -> id: Utf8, name: Utf8, amount: Float64
            unknown,,/ -> id: Utf8, name: Utf8, amount: Float64
            /x,oak,3/ -> id: Utf8, name: Utf8, amount: Float64
            Page 1 of 2,,/3,oak,3/ -> id: Utf8, name: Utf8, amount: Float64
            `#3,oak,3/` -> id: Utf8, name: Utf8, amount: Float64
            /id,name,amount/3,oak,3/4,fir,4/5,yew,5/ -> id: Utf8, name: Utf8, amount: Utf8
            """)
    void aBadValueAtTheEndIsStillFound(String end, String columns) throws IOException {
        var file = read(TABLE + end);
        assertThat(describe(file)).isEqualTo(columns);
        assertThat(file.warnings()).extracting(FileWarning::code).doesNotContain("lines-left-out");
    }

    @Test
    void notesMayBeScatteredAboveAndBelow() throws IOException {
        var file = read("Trees,,,/we,had,,these/name,id,n,ok/ash,1,2,true/elm,2,3,false/,as of,last May,/,,,ok?/");
        assertThat(describe(file)).isEqualTo("name: Utf8, id: Int64, n: Int64, ok: Boolean");
    }

    @Test
    void aCutAnywhereBeforeTheLastCellIsStillFound() {
        for (String row : List.of("14 Oct 2026,Ann Lee,", "Total Wine and More,Oslo,", "true,x,", "-5,x,")) {
            for (int length = 1; length < row.length(); length++) {
                String text = "a,b,c\n" + row + "1\n" + row + "2\n" + row.substring(0, length);
                assertThat(refusedCsv(text).code()).as(text).isEqualTo(Code.TRUNCATED);
            }
        }
    }

    @Test
    void aFooterBelowManyRowsIsFoundAndTheLoaderIsToldWhereTheDataLies() throws IOException {
        var file = read("sep=,/# c/\"i/d\",n/" + "1,2/".repeat(50_000) + "/End of report/");
        assertThat(describe(file)).isEqualTo("i\nd: Int64, n: Int64");
        assertThat(file.spelling()).containsEntry("header line", "3");
        var loading = (Loading.Delimited) file.loading();
        assertThat(loading.linesBeforeFirstRow()).isEqualTo(3);
        assertThat(loading.rowsBeforeFooter()).isEqualTo(50_000);
        assertThat(loading.comment()).isEqualTo('#');
    }

    @Test
    void commentsMayRunPastTheFirstBytesAndTheHeaderMayStartLikeOne() throws IOException {
        assertThat(describe(read("# setting: on/".repeat(9000) + TABLE))).isEqualTo(COLUMNS);
        assertThat(describe(read("##a=b/##c=d/#id;n/1;2/"))).isEqualTo("#id: Int64, n: Int64");
        assertThat(describe(read("#id,n/#1,2/#2,3/"))).isEqualTo("#id: Utf8, n: Int64");
    }

    @Test
    void anOptionOverrulesEachGuessAndGivesNoWarning() throws IOException {
        var named = read("\"open/x,y,z/" + TABLE + "9,9,x/", TextSettings.DETECTED.withPlace(null, 3, 1));
        assertThat(describe(named)).isEqualTo(COLUMNS);
        assertThat(named.warnings()).isEmpty();
        assertThat(describe(read(TABLE + "Page 1,,/", TextSettings.DETECTED.withPlace(null, null, 0))))
                .startsWith("id: Utf8");
        assertThat(describe(read("1,2/3,4/", TextSettings.DETECTED.withPlace(null, 1, null))))
                .isEqualTo("1: Int64, 2: Int64");
        assertThat(describe(read("# c/" + TABLE + "#3,x,1/", TextSettings.DETECTED.withMarks(null, null, "none"))))
                .startsWith("id: Utf8");
    }

    @Test
    void theFirstNullOfEachColumnIsKnown() throws IOException {
        var values = read("a,b,c/1,x,1/2,,2/3,y,NA/", TextSettings.of(null, true, List.of("NA")))
                .values();
        assertThat(values.firstNull("a")).isEmpty();
        assertThat(values.firstNull("b")).hasValue(3);
        assertThat(values.firstNull("c")).hasValue(4);
    }
}
