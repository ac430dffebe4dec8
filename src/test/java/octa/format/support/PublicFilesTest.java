package octa.format.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import octa.PublicData;
import octa.format.FormatException;
import octa.format.MemoryFile;
import octa.format.ReadOptions;
import octa.format.SchemaReader;
import octa.format.arrow.ArrowReader;
import octa.format.avro.AvroReader;
import octa.format.orc.OrcReader;
import octa.format.parquet.ParquetReader;
import octa.format.sqlite.SqliteReader;
import octa.run.Run;
import octa.schema.Column;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Files that Apache's own implementations wrote, against the columns that pyarrow reads from them. */
class PublicFilesTest {
    private final List<SchemaReader> readers =
            List.of(new ParquetReader(), new ArrowReader(), new OrcReader(), new AvroReader(), new SqliteReader());

    @TestFactory
    Stream<DynamicTest> eachFileGivesItsExpectedColumns() throws IOException {
        JsonNode expected =
                new ObjectMapper().readTree(PublicData.resolve("expected.json").toFile());
        assertThat(expected).isNotEmpty();
        return expected.properties().stream()
                .map(file -> DynamicTest.dynamicTest(file.getKey(), () -> check(file.getKey(), file.getValue())));
    }

    private void check(String name, JsonNode expected) throws IOException {
        byte[] bytes = Files.readAllBytes(PublicData.resolve(name));
        String extension = name.substring(name.lastIndexOf('.') + 1);
        byte[] head = Arrays.copyOf(bytes, SchemaReader.MAGIC_LENGTH);
        List<SchemaReader> recognising =
                readers.stream().filter(reader -> reader.recognises(head)).toList();
        assertThat(recognising).hasSize(1);
        SchemaReader reader = recognising.getFirst();
        assertThat(reader.extensions()).contains(extension);
        var file = new MemoryFile(name, bytes);
        var options = ReadOptions.defaults(extension);
        if (expected.isNull()) {
            assertThatThrownBy(() -> reader.read(file, options, new Run())).isInstanceOf(FormatException.class);
            return;
        }
        assertThat(reader.read(file, options, new Run()).schema().columns())
                .map(Column::toString)
                .isEqualTo(expected.valueStream()
                        .map(column -> column.get("name").asText() + ": "
                                + column.get("type").asText())
                        .toList());
        assertThat(file.requests()).isEqualTo(1);
    }
}
