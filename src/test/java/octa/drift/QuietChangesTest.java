package octa.drift;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import octa.drift.baseline.SavedSchemas;
import octa.drift.baseline.SchemaFile;
import octa.drift.model.TableDrift;
import octa.format.excel.OtherBooks;
import octa.run.Run;
import octa.storage.TestStorage;
import octa.table.Skipped;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Changes that leave every column's type as it was. */
class QuietChangesTest {
    private static final String ROWS = "id,day,qty\n1,13/03/2026,2\n2,14/03/2026,5\n";

    @TempDir
    private Path folder;

    @TempDir
    private Path elsewhere;

    private Landing landing;

    @BeforeEach
    void land() {
        landing = new Landing(folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Total,,7                          | true
            (2 rows)                          | true
            2 rows selected.                  | true
            Page 1 of 1,,                     | true
            ORA-01555: snapshot too old,,     | false
            End of stream was not expected,,  | false
            2 rows lost to a timeout          | false
            Note: the export was cut short,,  | false
            """)
    void onlyATotalACountOrAPageLineIsAFooterByItself(String last, boolean footer) {
        TableDrift result =
                landing.file("a.csv", ROWS).file("b.csv", ROWS + last + "\n").scan();
        assertThat(result.complete()).isEqualTo(footer);
        assertThat(result.skipped())
                .allSatisfy(file -> assertThat(file.reason()).contains(last.replace(",", "")));
    }

    @Test
    void aNoteIsAFooterIfTheOtherFilesOrTheBaselineHaveIt() throws IOException {
        landing.file("a.csv", ROWS + "Printed on 1 May,,\n");
        assertThat(landing.scan().complete()).isFalse();
        assertThat(landing.file("b.csv", ROWS + "Printed on 12 May,,\n").scan().complete())
                .isTrue();
        Path saved = save();
        landing.file("b.csv", ROWS).file("c.csv", ROWS);
        assertThat(landing.scan().complete()).isFalse();
        assertThat(landing.baseline(saved).scan().complete()).isTrue();
        assertThat(landing.baseline("first.csv", ROWS + "Printed on 3 May,,\n")
                        .scan()
                        .complete())
                .isTrue();
    }

    @Test
    void separatorsAndShortYearsAreFormatDriftUntilTheyAreSaved() throws IOException {
        landing.file("a.csv", ROWS);
        Path plain = save();
        landing.file("b.csv", "id,day,qty\n1,13/03/26,\"1,200\"\n").strictFormat();
        List<String> drift = List.of(
                "breaking format day four-digit years>two-digit years",
                "breaking format qty plain digits>grouped digits");
        assertThat(landing.drift()).isEqualTo(drift);
        assertThat(landing.baseline(plain).drift()).isEqualTo(drift);
        assertThat(landing.baseline("first.csv", ROWS).drift()).isEqualTo(drift);
        assertThat(landing.baseline(save(Contracts.accepted(landing.result()))).drift())
                .isEmpty();
    }

    @Test
    void aWorkbooksDateCellsHaveNoSpelling() throws IOException {
        Files.write(folder.resolve("a.xlsx"), OtherBooks.of("xlsx"));
        landing.baseline("first.csv", "id,name,day,paid\n1,a,14/10/26,true\n").strictFormat();
        assertThat(landing.drift()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 unknown                         | k as a number>k as text
            2026-01-01 2026-01-02 latest      | k as a date>k as text
            2026-01-01 2026-01-02 20260103    | k as a date>k as a number
            01 2 2.5 __HIVE_DEFAULT_PARTITION__ |
            0 1 2 a                           |
            north south 7                     |
            """)
    void aPartitionValueOfAnotherTypeIsDrift(String values, String change) {
        Stream.of(values.split(" ")).forEach(value -> landing.file("k=" + value + "/a.csv", ROWS));
        assertThat(landing.recursive().drift())
                .isEqualTo(change == null ? List.of() : List.of("breaking partition k " + change));
    }

    @Test
    void anEnumThatGainsASymbolIsDriftAtAnyDepth() throws IOException {
        avro("a.avro", "'A','B'");
        avro("b.avro", "'B','A'");
        assertThat(landing.drift()).isEmpty();
        Path saved = save();
        avro("c.avro", "'A','B','C'");
        avro("d.avro", "'A'");
        String gained = "breaking symbols states[] A, B>A, B, C";
        assertThat(landing.drift()).containsExactly(gained, "compatible symbols states[] A, B>A");
        assertThat(landing.baseline(saved).drift()).containsExactly(gained);
        assertThat(landing.baseline(save(Contracts.accepted(landing.result()))).drift())
                .isEmpty();
    }

    @Test
    void notesAsWideAsTheTableAreNoHeaderButUnitsAreNoHeaderEither() {
        landing.file("a.csv", ROWS).file("b.csv", "Sales export,made by the night job,do not edit\n" + ROWS);
        assertThat(landing.drift()).isEmpty();
        landing.file("a.csv", "Name of sample,weight,height\ntext,kg,cm\nx,1,2\n")
                .filter(List.of("a.csv"), List.of());
        assertThat(Landing.columns(landing.scan().expected())).startsWith("Name of sample");
    }

    @Test
    void aCoverSheetDoesNotSpeakForItsWorkbook() throws IOException {
        try (var book = new HSSFWorkbook()) {
            book.createSheet("Cover").createRow(0).createCell(0).setCellValue("Sales");
            book.createSheet("Data").createRow(0).createCell(0).setCellValue("id");
            book.write(folder.resolve("a.xls").toFile());
        }
        assertThat(landing.scan().skipped())
                .singleElement()
                .extracting(Skipped::code)
                .isEqualTo("ambiguous");
    }

    @Test
    void hundredsOfLikeKeysInOneRecordAreAMap() {
        for (int file = 0; file < 2; file++) {
            String keys = IntStream.range(300 * file, 300 * file + 300)
                    .mapToObj(id -> "\"u" + id + "\": 1")
                    .collect(Collectors.joining(","));
            landing.file(file + ".jsonl", "{\"id\": 1, \"scores\": {" + keys + "}}");
        }
        assertThat(landing.drift()).isEmpty();
        assertThat(Landing.columns(landing.scan().expected())).endsWith("scores: Map(Utf8, Int64)");
    }

    private void avro(String name, String symbols) throws IOException {
        String schema = "{'type':'record','name':'R','fields':[{'name':'states','type':{'type':'array','items':"
                + "['null',{'type':'enum','name':'E','symbols':[" + symbols + "]}]}}]}";
        try (var writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
            writer.create(
                    new Schema.Parser().parse(schema.replace('\'', '"')),
                    folder.resolve(name).toFile());
        }
    }

    private Path save() throws IOException {
        return save(Contracts.toSave(landing.result()));
    }

    private Path save(Contracts.Draft draft) throws IOException {
        Path file = elsewhere.resolve("schema.json");
        SchemaFile.toSave(
                        TestStorage.local().admit(file.toString(), TestStorage.ANYWHERE),
                        new SavedSchemas(ObjectMapper::new),
                        new Run())
                .write(draft.baseline(), false);
        return file;
    }
}
