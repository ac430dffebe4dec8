package octa.format.avro;

import static octa.format.support.Bytes.join;
import static octa.format.support.Bytes.varint;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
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
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

public class AvroRowsTest extends RowReaderContract {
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

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            "{'type':'record','name':'A','fields':[{'name':'n','type':'int'}]},{'type':'record','name':'B','fields':[{'name':'n','type':'int'}]}"
            "{'type':'record','name':'x.A','fields':[{'name':'n','type':'int'}]},{'type':'record','name':'y.A','fields':[{'name':'n','type':'int'}]}"
            "'int','long'"
            "{'type':'enum','name':'A','symbols':['X']},{'type':'enum','name':'B','symbols':['X']}"
            """)
    void equalValuesInTwoBranchesOfAUnionDiffer(String branches) throws IOException {
        var rows = rows("avro", block("['null'," + branches + "]", 3, new byte[] {0, 2, 0, 4, 0}));
        assertThat(rows).doesNotHaveDuplicates().first().isEqualTo(List.of(Value.NULL));
    }

    @Test
    void aDecimalMayHaveMoreDigitsThanArrowAllows() throws IOException {
        String type = "{'type':'bytes','logicalType':'decimal','precision':77,'scale':38}";
        assertThat(rows("avro", block(type, 1, new byte[] {2, 5})))
                .containsExactly(List.of(new Value.Decimal(BigDecimal.valueOf(5, 38))));
    }

    @Test
    void aUuidIsItsSixteenBytes() throws IOException {
        byte[] texts = join(AvroFiles.string("00112233-4455-6677-8899-AABBCCDDEEFF"), AvroFiles.string("none"));
        assertThat(rows("avro", block("{'type':'string','logicalType':'uuid'}", 2, texts)))
                .containsExactly(
                        List.of(new Value.Bytes(HexFormat.of().parseHex("00112233445566778899aabbccddeeff"))),
                        List.of(new Value.Text("none")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'type':'array','items':'null'}", "{'type':'map','values':'null'}", "'bytes'"})
    void aRowThatClaimsABillionItemsIsRefused(String type) {
        assertRefused("avro", block(type, 1, join(varint(2_000_000_000), varint(0))), FormatException.Code.TOO_LARGE);
    }

    @Test
    void rowsThatTakeNoBytesAreNotReadWithoutEnd() {
        assertRefused("avro", block("'null'", 1L << 50, new byte[0]), FormatException.Code.TOO_LARGE);
    }

    @Test
    void aBlockThatUnpacksToMoreThanTheHeapIsStreamed() throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var deflater = new Deflater(1, true);
                var out = new DeflaterOutputStream(packed, deflater)) {
            for (int i = 0; i < 300; i++) {
                out.write(new byte[1 << 20]);
            }
        }
        byte[] header = join(
                AvroFiles.MAGIC,
                varint(4),
                AvroFiles.string("avro.schema"),
                AvroFiles.string("{\"type\":\"fixed\",\"name\":\"F\",\"size\":1048576}"),
                AvroFiles.string("avro.codec"),
                AvroFiles.string("deflate"),
                varint(0),
                AvroFiles.SYNC);
        var file = new MemoryFile(
                "a", join(header, varint(600), varint(2L * packed.size()), packed.toByteArray(), AvroFiles.SYNC));
        var options = ReadOptions.defaults("avro");
        var last = new AtomicLong();
        reader().readRows(
                        file,
                        reader().rowSchema(file, options, new Run()),
                        options,
                        (row, _) -> last.set(row),
                        new Run());
        assertThat(last).hasValue(300);
    }

    /** A small file with rows, for the fuzzer to start from. */
    public static byte[] file(String codec) throws IOException {
        return sample(codec).bytes();
    }

    private static byte[] block(String schema, long rows, byte[] data) {
        return join(AvroFiles.withSchema(schema), varint(2 * rows), varint(2L * data.length), data, AvroFiles.SYNC);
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
