package octa.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import octa.PublicData;
import octa.format.FileSchema;
import octa.format.FormatException;
import octa.format.MemoryFile;
import octa.format.ReadOptions;
import octa.format.RowConsumer;
import octa.format.RowReader;
import octa.format.RowReaderContract;
import octa.format.Value;
import octa.run.Run;
import octa.schema.DataType.Unit;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

public class ParquetRowsTest extends RowReaderContract {
    private static final MessageType SCHEMA = MessageTypeParser.parseMessageType("""
            message m {
              required int64 id;
              optional binary name (STRING);
              optional int32 price (DECIMAL(7,2));
              optional group tags (LIST) { repeated group list { optional int32 element; } }
              optional group sizes (MAP) { repeated group key_value { required binary key (STRING); optional double value; } }
            }""");
    private static final ReadOptions OPTIONS = ReadOptions.defaults("parquet");

    private final ParquetReader reader = new ParquetReader();

    @TempDir
    private Path folder;

    @Override
    protected RowReader reader() {
        return reader;
    }

    @Override
    protected int rounds() {
        return 60;
    }

    @Override
    protected List<RowSample> samples() throws IOException {
        return List.of(
                new RowSample("parquet", write(12, builder -> builder), expected(12)),
                new RowSample(
                        "parquet",
                        write(
                                12,
                                builder -> builder.withPageWriteChecksumEnabled(false)
                                        .withCompressionCodec(CompressionCodecName.SNAPPY)),
                        expected(12)));
    }

    @ParameterizedTest
    @CsvSource({
        "PARQUET_1_0,true,SNAPPY",
        "PARQUET_1_0,false,ZSTD",
        "PARQUET_2_0,true,LZ4_RAW",
        "PARQUET_2_0,false,UNCOMPRESSED"
    })
    void manyPagesAndRowGroupsGiveTheirRows(WriterVersion version, boolean dictionary, CompressionCodecName codec)
            throws IOException {
        byte[] file = write(
                3000,
                builder -> builder.withWriterVersion(version)
                        .withDictionaryEncoding(dictionary)
                        .withCompressionCodec(codec)
                        .withPageRowCountLimit(300)
                        .withRowGroupRowCountLimit(1100));
        assertThat(rows("parquet", file)).isEqualTo(expected(3000));
        assertThat(reader.rowCount(new MemoryFile("a", file))).isEqualTo(OptionalLong.of(3000));
    }

    @Test
    void theSharesGiveEachRowOnceUnderItsOwnNumber() throws IOException {
        var file = new MemoryFile("a", write(1000, builder -> builder.withRowGroupRowCountLimit(100)));
        FileSchema schema = reader.read(file, OPTIONS, new Run());
        List<Long> numbers = new ArrayList<>();
        for (RowReader share : reader.shares(3)) {
            int before = numbers.size();
            RowConsumer check = (number, cells) -> {
                assertThat(cells[0]).isEqualTo(new Value.Int(number - 1));
                numbers.add(number);
            };
            share.readRows(file, schema, OPTIONS, check, new Run());
            assertThat(numbers.size() - before).isBetween(300, 400);
        }
        assertThat(numbers).hasSize(1000).doesNotHaveDuplicates();
    }

    @Test
    void aPageThatFailsItsChecksumIsRefused() throws IOException {
        byte[] file = write(12, builder -> builder.withDictionaryEncoding(false));
        file[60] ^= 1;
        assertThat(assertRefused("parquet", file, FormatException.Code.CORRUPT))
                .hasMessage("corrupt: the column 'id' has a page that fails its checksum");
    }

    @Test
    void aSmallRemoteFileCostsOneRequestForItsRows() throws IOException {
        var file = new MemoryFile("a", write(3000, builder -> builder));
        rows("parquet", file);
        // The other two read the footer, for the schema and for the row groups.
        assertThat(file.requests()).isEqualTo(3);
    }

    @Test
    void nullsAreKnownFromDeclarationsAndStatistics() throws IOException {
        Set<String> columns = Set.of("id", "name", "price", "tags");
        var counted = new MemoryFile("a", write(12, builder -> builder));
        assertThat(reader.hasNulls(counted, OPTIONS, columns, new Run()))
                .isEqualTo(Map.of("id", false, "name", true, "price", false));
        var uncounted = new MemoryFile("a", write(12, builder -> builder.withStatisticsEnabled(false)));
        assertThat(reader.hasNulls(uncounted, OPTIONS, columns, new Run())).isEqualTo(Map.of("id", false));
    }

    @Test
    void aFarDateThatOverflowedInSparkIsReadAsSparkWroteIt() throws IOException {
        byte[] file = Files.readAllBytes(PublicData.resolve("parquet-testing/int96_from_spark.parquet"));
        assertThat(rows("parquet", file).getLast())
                .containsExactly(Value.Timestamp.of(9089380393200000000L, Unit.MICROSECOND));
    }

    private byte[] write(int rows, UnaryOperator<ExampleParquetWriter.Builder> settings) throws IOException {
        return write(Files.createTempDirectory(folder, "").resolve("a.parquet"), rows, settings);
    }

    /** The fuzzer starts from these files too. */
    public static byte[] write(Path file, int rows, UnaryOperator<ExampleParquetWriter.Builder> settings)
            throws IOException {
        var builder = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withConf(new PlainParquetConfiguration())
                .withType(SCHEMA);
        try (var writer = settings.apply(builder).build()) {
            for (int i = 0; i < rows; i++) {
                Group row = new SimpleGroup(SCHEMA).append("id", (long) i).append("price", 7 * i - 20);
                if (i % 3 != 0) {
                    row.append("name", "n" + i % 40);
                }
                if (i % 4 != 0) {
                    Group tags = row.addGroup("tags");
                    for (int item = 1; item < i % 4; item++) {
                        Group entry = tags.addGroup("list");
                        if (item == 1) {
                            entry.append("element", i);
                        }
                    }
                }
                row.addGroup("sizes").addGroup("key_value").append("key", "k").append("value", i / 2.0);
                writer.write(row);
            }
        }
        return Files.readAllBytes(file);
    }

    private static List<List<Value>> expected(int rows) {
        return IntStream.range(0, rows)
                .mapToObj(i -> List.<Value>of(
                        new Value.Int(i),
                        i % 3 == 0 ? Value.NULL : new Value.Text("n" + i % 40),
                        new Value.Decimal(BigDecimal.valueOf(7L * i - 20, 2)),
                        i % 4 == 0
                                ? Value.NULL
                                : new Value.ListOf(
                                        List.of(new Value.Int(i), Value.NULL).subList(0, i % 4 - 1)),
                        new Value.MapOf(List.of(new Value.Text("k")), List.of(new Value.Real(i / 2.0, 64)))))
                .toList();
    }
}
