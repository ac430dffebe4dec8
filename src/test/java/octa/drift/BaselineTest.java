package octa.drift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import octa.drift.baseline.SavedSchemas;
import octa.drift.baseline.SchemaFile;
import octa.drift.column.ColumnRules;
import octa.drift.model.Baseline;
import octa.drift.model.TableDrift;
import octa.drift.model.TextFormat;
import octa.error.OctaException;
import octa.run.Run;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.Schema;
import octa.storage.TestStorage;
import octa.storage.model.AccessPolicy;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BaselineTest {
    @TempDir
    private Path folder;

    private Landing landing;

    @BeforeEach
    void folder() {
        landing = new Landing(folder);
    }

    @Test
    void aBatchInWhichEveryFileChangedAlikeDrifts() {
        TableDrift result = landing.stored("id: Int64, x: Int8", "id: Int64, x: Int8")
                .baseline("b.cols", "id: Int64, v: Utf8")
                .scan();
        assertThat(result.variants()).hasSize(1);
        assertThat(result.driftingColumns()).containsExactly("x", "v");
        assertThat(landing.drift()).containsExactly("breaking missing v Utf8>null", "compatible added x null>Int8");
    }

    @Test
    void inferredColumnsTakeTheExpectedTypeWhenAllValuesFit() {
        TableDrift result = landing.file("a.csv", "zip,amount,note\n10115,1,\n")
                .file("b.csv", "zip,amount,note\n00501,1.5,\n")
                .baseline("b.cols", "zip: Utf8, amount: Float64, note: Date32")
                .scan();
        assertThat(result.hasDrift()).isFalse();
        assertThat(result.variants()).hasSize(1);
    }

    @Test
    void nestedValuesTakeTheExpectedTypeToo() {
        landing.file("a.jsonl", "{\"items\":[{\"n\":1,\"price\":2}]}")
                .baseline("b.cols", "items: LargeList(Struct(price: Float64, n: Int64, sku: Utf8))");
        assertThat(landing.drift()).containsExactly("breaking missing items[].sku Utf8>null");
    }

    @Test
    void anEmptyColumnInATextBaselineExpectsNothing() {
        assertThat(landing.file("a.csv", "id,note\n1,x\n")
                        .baseline("b.csv", "id,note\n1,\n")
                        .drift())
                .isEmpty();
    }

    @Test
    void ignoringCaseCoversTheBaseline() {
        landing.file("a.csv", "ZIP\n1\n").baseline("b.cols", "zip: Utf8");
        assertThat(landing.drift()).containsExactly("breaking case zip zip>ZIP");
        assertThat(landing.ignoreCase().drift()).isEmpty();
    }

    @Test
    void aSavedSchemaBesideTheDataIsTheBaselineAndNotData() {
        Path saved = folder.resolve("schema.json");
        save(saved, landing.stored("id: Int64").scan().expected());
        TableDrift result = landing.baseline(saved).scan();
        assertThat(result.hasDrift()).isFalse();
        assertThat(result.ignoredCount()).isOne();
    }

    @Test
    void aBaselineThatGivesNoColumnsFailsTheCall() {
        assertThatThrownBy(landing.stored("id: Int64").baseline("b.txt", "x")::scan)
                .isInstanceOf(OctaException.class)
                .hasMessageContaining("b.txt: no reader for this extension");
    }

    @Test
    void theSandboxCoversTheBaseline() {
        landing.file("in/a.cols", "id: Int64").file("out.cols", "id: Int64");
        Landing inside = new Landing(folder.resolve("in"))
                .access(AccessPolicy.Sandbox.allowing(
                        List.of(folder.resolve("in").toString()), TestStorage.EMPTY));
        assertThat(inside.scan().complete()).isTrue();
        assertThatThrownBy(inside.baseline(folder.resolve("out.cols"))::scan)
                .hasMessageContaining("outside the sandbox");
    }

    @Test
    void savingReplacesASavedSchemaAndNothingElse() throws IOException {
        Path saved = folder.resolve("saved");
        save(saved, new Schema(List.of(new Column("old", DataType.Simple.UTF8))));
        var schema = new Schema(List.of(new Column("new", DataType.Simple.UTF8)));
        save(saved, schema);
        Path data = Files.writeString(folder.resolve("data.json"), "{\"columns\": []}");
        assertThatThrownBy(() -> save(data, schema)).hasMessageContaining("is not a saved schema");
        assertThatThrownBy(() -> save(folder, schema)).hasMessageContaining("is not a saved schema");
        assertThatThrownBy(() -> save(folder.resolve("no/such"), schema)).hasMessageContaining("folder does not exist");
        assertThat(saved).content().contains("new").doesNotContain("old");
        assertThat(data).hasContent("{\"columns\": []}");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("saved", "data.json");
    }

    private static void save(Path file, Schema schema) {
        SchemaFile.toSave(
                        TestStorage.local().admit(file.toString(), TestStorage.ANYWHERE),
                        new SavedSchemas(ObjectMapper::new),
                        new Run())
                .write(Baseline.saved(schema, ColumnRules.NONE, TextFormat.NONE), false);
    }
}
