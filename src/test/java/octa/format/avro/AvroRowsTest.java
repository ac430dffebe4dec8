package octa.format.avro;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import octa.format.FormatException;
import octa.format.MemoryFile;
import octa.format.ReadOptions;
import octa.format.RowReader;
import octa.format.RowReaderContract;
import octa.format.Value;
import octa.run.Run;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AvroRowsTest extends RowReaderContract {
    private static final Schema SCHEMA = new Schema.Parser().parse("""
            {"type": "record", "name": "R", "fields": [
              {"name": "at", "type": {"type": "long", "logicalType": "timestamp-millis"}},
              {"name": "note", "type": ["null", "string", "int"]},
              {"name": "price", "type": {"type": "bytes", "logicalType": "decimal", "precision": 5, "scale": 2}},
              {"name": "sizes", "type": {"type": "map", "values": {"type": "array", "items": "float"}}}]}""");
    private static final List<Value> NOTES = List.of(Value.NULL, new Value.Text("é"), new Value.Int(7));

    @Override
    protected RowReader reader() {
        return new AvroReader();
    }

    @Override
    protected List<RowSample> samples() throws IOException {
        return List.of(sample("null"), sample("snappy"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"deflate", "bzip2", "xz", "zstandard"})
    void eachCodecIsRead(String codec) throws IOException {
        assertThat(rows("avro", sample(codec).bytes())).isEqualTo(sample(codec).rows());
    }

    @Test
    void aFileThatIsCutInABlockIsNotTakenForAShorterOne() throws IOException {
        byte[] whole = sample("null").bytes();
        for (int cut = 1; cut < 25; cut++) {
            assertRefused("avro", Arrays.copyOf(whole, whole.length - cut), FormatException.Code.TRUNCATED);
        }
    }

    @Test
    void nullsAreKnownFromTheRows() throws IOException {
        var file = new MemoryFile("a", sample("null").bytes());
        assertThat(reader().hasNulls(file, ReadOptions.defaults("avro"), Set.of("at", "note"), new Run()))
                .isEqualTo(Map.of("at", false, "note", true));
    }

    /** Each row is a block of its own. */
    private static RowSample sample(String codec) throws IOException {
        var out = new ByteArrayOutputStream();
        List<List<Value>> rows = new ArrayList<>();
        try (var writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
            writer.setCodec(CodecFactory.fromString(codec)).create(SCHEMA, out, AvroFiles.SYNC);
            for (int i = 0; i < NOTES.size(); i++) {
                var row = new GenericData.Record(SCHEMA);
                row.put("at", -1L - i);
                row.put("note", Arrays.<Object>asList(null, "é", 7).get(i));
                row.put("price", ByteBuffer.wrap(new byte[] {-2}));
                row.put("sizes", Map.of("k", List.of(0.5f)));
                writer.append(row);
                writer.sync();
                rows.add(List.of(
                        new Value.Timestamp(-1, (999 - i) * 1_000_000),
                        NOTES.get(i),
                        new Value.Decimal(new BigDecimal("-0.02")),
                        new Value.MapOf(
                                List.of(new Value.Text("k")),
                                List.of(new Value.ListOf(List.of(new Value.Real(0.5, 32)))))));
            }
        }
        return new RowSample("avro", out.toByteArray(), rows);
    }
}
