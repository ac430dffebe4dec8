package octa.drift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import octa.drift.baseline.SavedSchemas;
import octa.drift.baseline.SchemaFile;
import octa.drift.model.Departure;
import octa.drift.model.TableDrift;
import octa.run.Run;
import octa.run.Warning;
import octa.storage.TestStorage;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContractTest {
    private Landing landing;
    private Path saved;

    @BeforeEach
    void folder(@TempDir Path folder) {
        landing = new Landing(folder.resolve("in"));
        saved = folder.resolve("schema.json");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a: Int8, b: Int8 | a: Int8 | {"name": "b", "type": "Int8", "optional": true}
            a: Int8, b: Int8 | a: Int8, x: Utf8, b: Int8 | {"name": "x", "type": "Utf8", "optional": true}
            a: Int32 | a: Int64 | {"name": "a", "type": "Int64", "other_types": ["Int32"]}
            a: Int8, b: Int8 | b: Int8, a: Int8 | "any_order": true
            s: List(Struct(p: Int8)) | s: List(Struct(q: Int8, p: Int8)) | "fields": {"s[].q": {"optional": true}}
            a: Null | a: Utf8 | "type": "Utf8"
            a#7: Int8 | a#7: Int8 | "field_id": 7
            """)
    void aFolderPassesTheSchemaJustSavedFromIt(String one, String other, String text) {
        landing.stored(one, other);
        write(Contracts.toSave(landing.result()));
        assertThat(saved).content().contains(text);
        TableDrift again = landing.baseline(saved).scan();
        assertThat(again.drift()).isEmpty();
        assertThat(again.warnings()).isEmpty();
        assertThat(again.unified()).isNotNull();
    }

    @Test
    void withBreakingDriftTheLargestVariantIsSaved() {
        Contracts.Draft draft = Contracts.toSave(
                landing.stored("a: Int8", "a: Int8", "a: Utf8, b: Int8").result());
        assertThat(Landing.columns(draft.baseline().schema())).isEqualTo("a: Int8");
        assertThat(draft.unmet()).isNotEmpty();
    }

    @Test
    void withABaselineItsColumnsAndRulesAreSaved() throws IOException {
        contract("{'name': 'id', 'type': 'Int64', 'aliases': ['key'], 'doc': 'the key'}");
        String before = Files.readString(saved);
        write(Contracts.toSave(landing.stored("key: Int64, x: Int8").result()));
        assertThat(new ObjectMapper().readTree(saved.toFile())).isEqualTo(new ObjectMapper().readTree(before));
    }

    @Test
    void anOptionalColumnMayBeAbsentButNotRetypedOrRenamed() throws IOException {
        contract("{'name': 'id', 'type': 'Int64'}, {'name': 'a_b', 'type': 'Int64', 'optional': true}");
        assertThat(landing.stored("id: Int64", "id: Int64, a_b: Utf8", "id: Int64, ab: Int64")
                        .drift())
                .containsExactly("breaking type a_b Int64>Utf8", "breaking renamed a_b a_b>ab");
    }

    @Test
    void anAliasIsTheSameColumnWithTheSameChecks() throws IOException {
        contract("{'name': 'zip', 'type': 'Float64', 'aliases': ['Postcode']}");
        landing.file("a.csv", "zip\n1\n").file("b.csv", "Postcode\n2\n");
        assertThat(landing.drift()).isEmpty();
        assertThat(Landing.columns(landing.scan().unified())).isEqualTo("zip: Float64");
        assertThat(landing.file("c.csv", "POSTCODE\n1\nx\n").ignoreCase().scan().drift())
                .extracting(
                        Departure::column,
                        Departure::example,
                        change -> change.evidence().value())
                .containsExactly(tuple("zip", "c.csv", "x"));
    }

    @Test
    void aNullInARequiredColumnIsBreakingAndNamesItsLine() throws IOException {
        contract(
                "{'name': 'id', 'type': 'Int64', 'nullable': false, 'aliases': ['key']}, {'name': 'v', 'type': 'Int64'}");
        landing.file("a.csv", "id,v\n1,\n")
                .file("b.csv", "key,v\n1,1\n,2\n")
                .file("c.jsonl", "{\"id\":1,\"v\":1}\n{\"v\":1}\n");
        assertThat(landing.drift()).containsExactly("breaking nulls id no nulls>nulls");
        Departure change = landing.scan().drift().getFirst();
        assertThat(change.extent().files()).containsExactly("b.csv", "c.jsonl");
        assertThat(change.evidence().line()).isEqualTo(3);
    }

    @Test
    void parquetAnswersFromItsStatistics() throws IOException {
        contract(
                "{'name': 'id', 'type': 'Int64', 'nullable': false}, {'name': 'note', 'type': 'Utf8', 'nullable': false}");
        TableDrift result = new Landing(Path.of("src/test/resources/octa/drift/nulls"))
                .baseline(saved)
                .scan();
        assertThat(result.drift())
                .filteredOn(change -> change.kind() == Departure.Kind.NULLS)
                .extracting(Departure::column, Departure::example)
                .containsExactly(tuple("note", "gap.parquet"));
        assertThat(result.complete()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "iceberg-column-renamed, total, 0",
        "delta-partitioned-checkpoint, region, 0",
        "delta-column-added, note, 1"
    })
    void aTablesNullsAreThoseThatItsReadersSee(String table, String column, int entries) throws IOException {
        contract("{'name': '" + column + "', 'type': 'Utf8', 'nullable': false}");
        TableDrift result = new Landing(Path.of("src/test/resources/octa/table/cases", table, "table"))
                .baseline(saved)
                .scan();
        assertThat(result.complete()).isTrue();
        assertThat(result.drift()).noneMatch(change -> change.kind() == Departure.Kind.MISSING);
        assertThat(result.drift())
                .filteredOn(change -> change.kind() == Departure.Kind.NULLS)
                .hasSize(entries);
    }

    @Test
    void acceptingKeepsAFormatThatTheBatchFits() throws IOException {
        String format = "\"encoding\": [\"Windows-1252\"], \"delimiter\": [\"tab\", \"comma\"]";
        Files.writeString(saved, "{\"octa_schema\": 1, \"format\": {" + format + "}, \"columns\": []}");
        write(Contracts.accepted(
                landing.file("a.csv", "a,b\n1,2\n").baseline(saved).result()));
        assertThat(saved).content().contains(format);
    }

    @Test
    void aFileThatCannotTellAboutNullsMakesTheScanIncomplete() throws IOException {
        contract("{'name': 'id', 'type': 'Int64', 'nullable': false}");
        TableDrift result = landing.stored("id: Int64").scan();
        assertThat(result.complete()).isFalse();
        assertThat(result.warnings()).extracting(Warning::code).containsExactly("nulls-unknown");
    }

    @Test
    void anUnknownKeyGetsAWarning() throws IOException {
        Files.writeString(saved, """
                {"owner": null, "octa_schema": 1, "format": {"delimeter": "comma"},
                 "columns": [{"name": "id", "type": "Int64", "nulable": false}]}""");
        assertThat(landing.stored("id: Int64").baseline(saved).scan().warnings())
                .allMatch(warning -> warning.code().equals("unknown-key"))
                .extracting(Warning::message)
                .satisfiesExactly(
                        message -> assertThat(message).contains("\"owner\""),
                        message -> assertThat(message).contains("\"delimeter\""),
                        message -> assertThat(message).contains("\"nulable\" of the column id"));
    }

    @Test
    void acceptingWritesTheDriftAndKeepsTheEdits() throws IOException {
        contract("""
                {'name': 'id', 'type': 'Int64', 'nullable': false, 'doc': {'by': 'sales'}},
                {'name': 'gone', 'type': 'Utf8', 'aliases': ['old']},
                {'name': 'Unit Price', 'type': 'Int64'},
                {'name': 'n', 'type': 'Int64', 'optional': true}""");
        landing.file("a.csv", "id,unit_price,tax,n\n1,2.5,1,x\n")
                .file("b.csv", "id,unit_price,tax,n,note\n1,2,1,3,x\n");
        assertThat(write(Contracts.accepted(landing.result()))).isEmpty();
        assertThat(Files.readAllLines(saved).subList(1, 7))
                .containsExactly(
                        "  {\"name\": \"id\", \"type\": \"Int64\", \"nullable\": false, \"doc\": {\"by\": \"sales\"}},",
                        "  {\"name\": \"gone\", \"type\": \"Utf8\", \"optional\": true, \"aliases\": [\"old\"]},",
                        "  {\"name\": \"Unit Price\", \"type\": \"Float64\", \"aliases\": [\"unit_price\"]},",
                        "  {\"name\": \"tax\", \"type\": \"Int64\"},",
                        "  {\"name\": \"n\", \"type\": \"Utf8\", \"optional\": true},",
                        "  {\"name\": \"note\", \"type\": \"Utf8\", \"optional\": true}");
        assertThat(landing.strictFormat().drift()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Int64 | a: Int32 | Int64
            Int32 | a: Int64 | Int64
            Int64 | a: Utf8 | Utf8
            Utf8 | A: LargeUtf8 | LargeUtf8
            Struct(p: Int8, x_y: Int8) | a: Struct(xy: Utf8, q: Int8) | Struct(p: Int8, x_y: Utf8, q: Int8)
            List(Int8) | a: LargeList(Int16) | List(Int16)
            """)
    void anAcceptedBatchPasses(String before, String batch, String after) throws IOException {
        contract("{'name': 'a', 'type': '" + before + "'}");
        assertThat(write(Contracts.accepted(landing.stored(batch).result()))).isEmpty();
        assertThat(Landing.columns(landing.scan().expected())).isEqualTo("a: " + after);
        assertThat(landing.drift()).isEmpty();
    }

    @Test
    void nullsAndTypesThatNothingHoldsAreNotAccepted() throws IOException {
        contract(
                "{'name': 'id', 'type': 'Int64'}, {'name': 'v', 'type': 'Int64', 'nullable': false, 'optional': true}");
        landing.stored("id: Int64", "id: Utf8").file("a.csv", "id,v\n1,\n");
        assertThat(write(Contracts.accepted(landing.result())))
                .extracting(Departure::column, Departure::kind)
                .containsExactly(tuple("id", Departure.Kind.TYPE), tuple("v", Departure.Kind.NULLS));
        assertThat(saved).content().contains("\"nullable\": false").doesNotContain("other_types");
    }

    private void contract(String columns) throws IOException {
        Files.writeString(saved, ("{'octa_schema': 1, 'columns': [" + columns + "]}").replace('\'', '"'));
        landing.baseline(saved);
    }

    private List<Departure> write(Contracts.Draft draft) {
        write(draft, saved);
        return draft.unmet();
    }

    static void write(Contracts.Draft draft, Path file) {
        var target = TestStorage.local().admit(file.toString(), TestStorage.ANYWHERE);
        SchemaFile.toSave(target, new SavedSchemas(ObjectMapper::new), new Run())
                .write(draft.baseline(), true);
    }
}
