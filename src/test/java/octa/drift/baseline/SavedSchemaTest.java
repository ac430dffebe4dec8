package octa.drift.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import octa.drift.column.ColumnRules;
import octa.drift.model.Baseline;
import octa.drift.model.TextFormat;
import octa.format.FormatException;
import octa.format.MemoryFile;
import octa.run.Run;
import octa.schema.AnyType;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SavedSchemaTest {
    private static final SavedSchemas SCHEMAS = new SavedSchemas(ObjectMapper::new);

    @Provide
    Arbitrary<Schema> schemas() {
        return Combinators.combine(AnyType.names(), AnyType.nested(2))
                .as(Column::new)
                .list()
                .ofMaxSize(4)
                .map(Schema::new);
    }

    @Property(seed = "4")
    void anySchemaComesBackAndHasOneColumnALine(@ForAll("schemas") Schema schema) throws IOException {
        String text = text(schema);
        assertThat(read(text)).contains(schema);
        assertThat(text).hasLineCount(schema.columns().size() + 2);
    }

    @Test
    void versionOneIsStillReadAndWritten() throws IOException {
        String text = Files.readString(Path.of("src/test/resources/octa/drift/version-1.schema.json"));
        Schema schema = read(text).orElseThrow();
        assertThat(schema.columns())
                .containsExactly(
                        new Column("id", Simple.INT64),
                        new Column("at", new DataType.Timestamp(DataType.Unit.MICROSECOND, "UTC")),
                        new Column("line\nbreak", new DataType.Decimal(128, 11, -2)),
                        new Column(
                                "address",
                                new DataType.Struct(List.of(
                                        new Column("post code", Simple.UTF8),
                                        new Column("a: b, \"c\"", new DataType.ListOf(Simple.FLOAT32))))));
        assertThat(text(schema)).isEqualTo(text);
    }

    @Test
    void anEditorMayAddABomAndSortTheKeys() throws IOException {
        assertThat(read("\uFEFF{\r\n \"columns\": [{\"type\": \"Int8\", \"name\": \"a\"}],\r\n \"octa_schema\": 1}"))
                .contains(new Schema(List.of(new Column("a", Simple.INT8))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"octa_schema": 2, "columns": 7} | needs a newer octa
            {"octa_schema": "one"} | not a version number
            {"octa_schema": 1} | no "columns" list
            {"octa_schema": 1, "columns": [{"name": "a"}]} | needs a "name" and a "type"
            {"octa_schema": 1, "columns": [{"name": "a", "type": "int"}]} | line 1 of the saved schema: the type of a: unknown name int
            {"octa_schema": 1, "columns": 7} | "columns" has the wrong kind of value
            {"octa_schema": 1, "columns": [null]} | "columns" has the wrong kind of value
            {"octa_schema": 1, "columns": [{"name": "a", "type": "Int8", "optional": "yes"}]} | "optional" has the wrong kind of value
            {"octa_schema": 1, "columns": [ | not valid JSON
            {"octa_schema": 1, "columns": []} {} | text follows its end
            """)
    void aDamagedOrNewerOneIsRefusedWithTheCause(String text, String cause) {
        assertThatThrownBy(() -> read(text)).isInstanceOf(FormatException.class).hasMessageContaining(cause);
    }

    private static Optional<Schema> read(String text) throws IOException {
        return SCHEMAS.read(new MemoryFile("schema", text.getBytes(UTF_8)), new Run())
                .map(Baseline::schema);
    }

    private static String text(Schema schema) throws IOException {
        return new String(
                SCHEMAS.bytes(SavedSchema.EMPTY.holding(Baseline.saved(schema, ColumnRules.NONE, TextFormat.NONE))),
                UTF_8);
    }
}
