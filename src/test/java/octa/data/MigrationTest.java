package octa.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import octa.Octa;
import octa.data.cell.CellColumn;
import octa.data.cell.CellValue;
import octa.data.cell.NumberCells;
import octa.data.cell.SeededHash;
import octa.data.cell.ValueText;
import octa.data.model.Both;
import octa.data.model.Cause;
import octa.data.model.ColumnFindings;
import octa.data.model.DataRequest;
import octa.data.model.DataResult;
import octa.data.model.ExampleRows;
import octa.data.model.RowDifferences;
import octa.data.model.SkippedPart;
import octa.data.model.TableVerdict;
import octa.data.model.TypeChange;
import octa.data.rule.Rule;
import octa.data.rule.RuleBook;
import octa.data.rule.RulesFile;
import octa.data.rule.Statements;
import octa.drift.Landing;
import octa.error.OctaException;
import octa.format.MemoryFile;
import octa.schema.DataType;
import octa.table.DataFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules and the explanations, on files. */
class MigrationTest {
    @TempDir
    private Path folder;

    private Landing files;

    @BeforeEach
    void start() {
        files = new Landing(folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            RENAME | typo=x | no table has 'typo' in OLD
            RENAME | x=typo | and 'typo' in NEW
            RENAME | x | expected OLD=NEW
            COLUMNS | typo | names the column 'typo', which no table has; OLD has id, x
            TOLERANCE | typo=0.1 | names the column 'typo'
            TOLERANCE | 1ms | a duration needs its column
            TOLERANCE | id=0.1 | is in the key
            ABS_TOLERANCE | -1 | expected a number
            TRIM | typo | names the column 'typo'
            FOLD_CASE | typo | names the column 'typo'
            WHERE | typo = 1 | names the column 'typo'
            WHERE | x | expected COLUMN OP VALUE
            WHERE | x = 1 and id = 2 | repeat --where
            WHERE | x = null | write 'is null'
            WHERE | id > one | id holds numbers
            TYPES | typo=text | names the column 'typo'
            TYPES | x=float | expected text, number
            TIME_ZONE | Berlin | expected a name such as
            """)
    void aSlipInARuleIsRefused(Rule rule, String value, String message) {
        files.file("old/a.csv", "id,x\n1,a\n").file("new/a.csv", "id,x\n1,a\n");
        assertThatThrownBy(() -> sides().key("id").with(rule, value).run())
                .isInstanceOf(OctaException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aPartitionThatCannotMatchIsNotOpened() {
        for (String side : List.of("old", "new")) {
            files.file(side + "/day=2026-10-09/a.csv", "id\n1\n").file(side + "/day=2026-10-10/a.csv", "id\n2\n");
        }
        files.file("new/day=2026-10-11/filling.parquet", "PAR1");
        DataResult result = sides().with(Rule.WHERE, "day < 2026-10-11").run();
        assertThat(result.sameData()).isTrue();
        assertThat(result.whole().read().newer().filesLeftOut()).isOne();
        assertThat(sides().with(Rule.WHERE, "day < 2020-01-01").run().whole().skipped())
                .extracting(SkippedPart::code)
                .containsExactly("no-rows");
        assertThat(sides().with(Rule.WHERE, "day = 2026-10-09")
                        .with(Rule.WHERE, "id > 5")
                        .run()
                        .complete())
                .isFalse();
    }

    @Test
    void aPaddedFolderIsChosenByItsNumber() {
        files.file("old/month=09/a.csv", "id\n1\n")
                .file("old/month=10/a.csv", "id\n2\n")
                .file("new/a.csv", "id,month\n1,9\n2,10\n3,8\n");
        assertThat(sides().with(Rule.WHERE, "month >= 9").run().sameData()).isTrue();
    }

    @Test
    void aRulesFileGivesEachTableItsOwnRulesAndAFileStandsForAFolder() {
        files.file("old/products.csv", "sku,price\n1,1.004\n")
                .file("old/people.csv", "id,name\n1,ann  \n")
                .file("new/products/a.csv", "SKU,COST\n1,1.00\n")
                .file("new/people/a.csv", "ID,NAME\n1,ann\n")
                .file("rules.yaml", """
                        version: 1
                        defaults:
                          key: id
                          ignore_case: true
                          trim: ["*"]
                        tables:
                          products/:
                            key: [sku]
                            rename: {price: cost}
                            abs_tolerance: {price: 0.005}
                        """);
        DataResult result = sides().per(DataRequest.Per.FOLDER)
                .rules(folder.resolve("rules.yaml"))
                .run();
        assertThat(result.tables())
                .extracting(TableVerdict::path, TableVerdict::sameData)
                .containsExactly(tuple("people", true), tuple("products", true));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            defaults: {}                                | line 1: a rules file starts with 'version: 1'
            version: 2                                  | reads version 1
            version: 1~defaults:~  tolerence: 0.1       | line 3: unknown key 'tolerence'
            version: 1~defaults:~  key: a~  key: b      | line 4: the key 'key' is given twice
            version: 1~defaults:~  time_zone: Berlin    | line 3: time zone 'Berlin'
            version: 1~defaults:~  key: [a              | not valid YAML
            version: 1~tables:~  typo: {key: id}        | the table 'typo', which neither side has
            version: 1~tables:~  t: {trim: typo}        | names the column 'typo'
            """)
    void aBadRulesFileIsRefusedWithItsLine(String yaml, String message) {
        files.file("old/t/a.csv", "id\n1\n").file("new/t/a.csv", "id\n1\n").file("rules.yaml", yaml.replace('~', '\n'));
        assertThatThrownBy(() -> sides().per(DataRequest.Per.FOLDER)
                        .rules(folder.resolve("rules.yaml"))
                        .run())
                .hasMessageContaining(message);
    }

    @Test
    void theSchemaOfRulesFilesHasEveryRuleAndTheStoredSampleOpens() throws IOException {
        JsonNode schema = new ObjectMapper()
                .readTree(Octa.CHECKOUT
                        .resolve("docs/reference/rules.schema.json")
                        .toFile());
        assertThat(schema.at("/$defs/rules/properties").fieldNames())
                .toIterable()
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(Rule.values()).map(Rule::id).toList());
        byte[] sample = Files.readAllBytes(Octa.CHECKOUT.resolve("src/test/resources/rules/version-1.yaml"));
        RulesFile file = RulesFile.read(new MemoryFile("rules.yaml", sample), "rules.yaml");
        assertThat(Stream.concat(
                        file.defaults().typed().keySet().stream(),
                        file.tables().get("orders").typed().keySet().stream()))
                .containsOnly(Rule.values());
        assertThat(RuleBook.of(file, Statements.NONE).of("orders").tolerances())
                .hasToString("[1e-9, seen=1ms, amount=0.005]");
    }

    @Test
    void aLostPartitionIsToldAndHidesNeitherTheChangesNorMarksEveryColumn() {
        files.file("old/day=1/a.csv", lines(0, 300, "a"))
                .file("old/day=2/a.csv", lines(300, 600, "a"))
                .file("old/day=3/a.csv", lines(600, 700, "a"))
                .file("new/day=2/a.csv", lines(300, 600, "a"))
                .file("new/day=3/a.csv", lines(600, 700, "b"));
        RowDifferences keyed = sides().key("id").run().whole().rows();
        assertThat(keyed.onlyInCause().older().orElseThrow().sentence()).isEqualTo("all 300 are in day=1");
        assertThat(keyed.examples(10))
                .filteredOn(row -> row.counterpart() != null)
                .hasSize(5);
        RowDifferences whole = sides().run().whole().rows();
        assertThat(whole.columns()).containsExactly("x");
        assertThat(whole.suggestedKey()).isEqualTo("id");
        assertThat(sides().with(Rule.WHERE, "day != 3").run().whole().rows().columns())
                .isEmpty();
    }

    @Test
    void rowsPastTheEndAndSecondCopiesAreTold() {
        files.file("old/a.csv", lines(0, 1200, "a"))
                .file("new/a.csv", lines(0, 1001, "a"))
                .file("new/b.csv", lines(5, 8, "a"));
        Both<Optional<Cause>> causes = sides().key("id").run().whole().rows().onlyInCause();
        assertThat(causes.older())
                .contains(new Cause("range", 199, "all 199 have id above 1,000", "--where 'id <= 1000'"));
        assertThat(causes.newer().orElseThrow().sentence()).isEqualTo("each is a second copy of a row that both have");
    }

    @Test
    void scatteredRowsHaveNoStory() {
        files.file("old/a.csv", lines(0, 100, "a"))
                .file("new/a.csv", lines(0, 20, "a"))
                .file("new/b.csv", lines(30, 100, "a"));
        assertThat(sides().key("id").run().whole().rows().onlyInCause().older()).isEmpty();
    }

    @Test
    void columnsThatDifferByNameAloneAreSuggestedAndNarrowerTypesMarked() throws IOException {
        DataFile.write(
                folder.resolve("old.parquet"),
                "required int64 id; required double x; required int64 cust_no; required int64 a; required int64 b;",
                List.of(1L, 0.5, 7L, 8L, 1L));
        DataFile.write(
                folder.resolve("new.parquet"),
                "required int64 id; required float x; required int64 CustNo; required int64 c; required int64 d;",
                List.of(1L, 0.5f, 9L, 8L, 2L));
        ColumnFindings columns = Comparisons.of(folder.resolve("old.parquet"), folder.resolve("new.parquet"))
                .run()
                .whole()
                .columns();
        assertThat(columns.suggestedRenames()).containsExactly("cust_no=CustNo", "a=c");
        assertThat(columns.types()).containsExactly(new TypeChange("x", "Float64", "Float32", true));
    }

    @Test
    void lostRowsHideNoRenameAndTheSameValuesInOtherRowsSuggestNone() {
        IntFunction<String> older = id -> "%d,n%d,%d\n".formatted(id, id, id % 10);
        IntFunction<String> newer = id -> "%d,n%d,%d\n".formatted(id, id, (id + 1) % 10);
        files.file(
                        "old/a.csv",
                        "id,name,a\n" + IntStream.range(0, 1000).mapToObj(older).collect(Collectors.joining()))
                .file(
                        "new/a.csv",
                        "id,title,b\n" + IntStream.range(0, 950).mapToObj(newer).collect(Collectors.joining()));

        assertThat(sides().run().whole().columns().suggestedRenames()).containsExactly("name=title");
    }

    @ParameterizedTest
    @CsvSource({"2, 1.50", "38, 1.5"})
    void aDecimalIsShownWithItsPlacesUnlessTheyAreVeryMany(int scale, String shown) {
        var cells = new CellColumn(new SeededHash());
        cells.start(1);
        NumberCells.set(cells, 0, 15, 1);

        assertThat(ValueText.of(cells.get(0, new CellValue()), new DataType.Decimal(256, 76, scale)))
                .isEqualTo(shown);
    }

    @Test
    void rowsThatAnUnreadPartMayHoldAreUnknown() {
        files.file("old/a.csv", lines(0, 300, "a"))
                .file("new/a.csv", lines(0, 100, "a"))
                .file("new/b.parquet", "PAR1\25");
        RowDifferences rows = sides().run().whole().rows();
        assertThat(rows.count()).isZero();
        assertThat(rows.columns()).isEmpty();
        assertThat(rows.unknown().list()).containsExactly(200L, 0L);
    }

    @Test
    void everyRowOfAKeyThatRepeatsIsKept() {
        files.file("old/a.csv", "id,x\n" + "1,a\n".repeat(3000)).file("new/a.csv", "id,x\n" + "1,b\n".repeat(3000));
        assertThat(sides().key("id").allRows().run().whole().rows().examples(ExampleRows.ALL))
                .extracting(row -> row.position().number())
                .isEqualTo(LongStream.range(2, 3002).boxed().toList());
    }

    private Comparisons sides() {
        return Comparisons.of(folder.resolve("old"), folder.resolve("new"));
    }

    private static String lines(int from, int to, String x) {
        return IntStream.range(from, to)
                .mapToObj(id -> id + "," + x + "\n")
                .collect(Collectors.joining("", "id,x\n", ""));
    }
}
