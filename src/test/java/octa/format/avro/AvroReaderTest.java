package octa.format.avro;

import static octa.format.avro.AvroFiles.MAGIC;
import static octa.format.avro.AvroFiles.SYNC;
import static octa.format.avro.AvroFiles.string;
import static octa.format.avro.AvroFiles.withSchema;
import static octa.format.support.Bytes.ascii;
import static octa.format.support.Bytes.join;
import static octa.format.support.Bytes.varint;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import octa.format.FormatException.Code;
import octa.format.MemoryFile;
import octa.format.SchemaReader;
import octa.format.SchemaReaderContract;
import octa.format.support.RandomColumns;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Unit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AvroReaderTest extends SchemaReaderContract {
    private static final DataType POINT =
            new DataType.Struct(List.of(new Column("x", new DataType.Decimal(128, 9, 2))));
    private static final List<Column> COLUMNS =
            List.of(new Column("from", POINT), new Column("via", new DataType.ListOf(POINT)));

    private final AvroReader reader = new AvroReader();

    @Override
    protected SchemaReader reader() {
        return reader;
    }

    @Override
    protected List<Sample> samples() throws IOException {
        return List.of(new Sample(
                "avro",
                AvroFiles.of(COLUMNS),
                List.of("from: Struct(x: Decimal128(9, 2))", "via: List(Struct(x: Decimal128(9, 2)))")));
    }

    @Provide
    Arbitrary<List<Column>> schemas() {
        Arbitrary<Unit> units = Arbitraries.of(Unit.MILLISECOND, Unit.MICROSECOND, Unit.NANOSECOND);
        Arbitrary<DataType> leaves = Arbitraries.oneOf(
                Arbitraries.of(Simple.NULL, Simple.BOOLEAN, Simple.INT32, Simple.INT64, Simple.FLOAT32, Simple.FLOAT64),
                Arbitraries.of(Simple.UTF8, Simple.BINARY, Simple.DATE32),
                Arbitraries.of(
                        new DataType.FixedSizeBinary(7), new DataType.Dictionary(Simple.INT32, Simple.UTF8), POINT),
                Arbitraries.of(Unit.MILLISECOND, Unit.MICROSECOND).map(DataType.Time::new),
                Combinators.combine(units, Arbitraries.just("UTC").injectNull(0.5))
                        .as(DataType.Timestamp::new),
                RandomColumns.decimals(76));
        Arbitrary<String> names =
                Arbitraries.strings().withChars("abzAZ_").ofMinLength(1).ofMaxLength(6);
        return RandomColumns.of(names, leaves, Arbitraries.just(Simple.UTF8), _ -> List.of());
    }

    @Property(seed = "1", edgeCases = EdgeCasesMode.NONE)
    void readsBackWhatAvrosLibraryWrites(@ForAll("schemas") List<Column> columns) throws IOException {
        assertThat(columns("avro", AvroFiles.of(columns))).isEqualTo(RandomColumns.spelled(columns));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [{'type':'null'},'int']                                                         | Int32
            ['int','string']                                                                | Union(Dense, int: Int32, string: Utf8)
            ['null',{'type':'array','items':'int'},{'type':'fixed','name':'a.Id','size':2}] | Union(Dense, null: Null, array: List(Int32), Id: FixedSizeBinary(2))
            {'type':'string','logicalType':'uuid'}                                          | Utf8
            {'type':'long','logicalType':'from-the-future'}                                 | Int64
            {'type':'string','logicalType':'date'}                                          | Utf8
            {'type':'int','logicalType':{'not':'a name'}}                                   | Int32
            {'type':'bytes','logicalType':'decimal','precision':5}                          | Decimal128(5, 0)
            {'type':'bytes','logicalType':'decimal','precision':2,'scale':3}                | Binary
            {'type':'bytes','logicalType':'decimal','precision':99999999999}                | Binary
            {'type':'fixed','name':'D','size':4,'logicalType':'decimal','precision':9}      | Decimal128(9, 0)
            {'type':'fixed','name':'D','size':4,'logicalType':'decimal','precision':10}     | FixedSizeBinary(4)
            {'type':'fixed','name':'D','size':12,'logicalType':'duration'}                  | Interval(MonthDayNano)
            {'type':'error','name':'E','fields':[{'name':'a','type':'int'}]}                | Struct(a: Int32)
            {'fields':[{'type':'int','name':'a'}],'name':'Late','type':'record'}            | Struct(a: Int32)
            'double','default':NaN,'values':[1,2] /* a comment */                           | Float64
            """)
    void mapsEachTypeByTheSpecification(String json, String type) throws IOException {
        assertThat(columns("avro", withSchema(record("R", field("c", json))))).containsExactly("c: " + type);
    }

    @Test
    void aFieldKeepsItsIcebergId() throws IOException {
        byte[] file = withSchema(record("R", field("c", "'int','field-id':4")));
        assertThat(read("avro", new MemoryFile("a", file)).schema().fieldIds()).containsExactly(4);
    }

    @Test
    void aShortNameMeansTheTypeInTheEnclosingNamespace() throws IOException {
        String json = record(
                "a.R",
                field("one", "{'type':'fixed','name':'T','size':1}"),
                field("two", "{'type':'fixed','name':'T','size':2,'namespace':'b'}"),
                field("here", "'T'"),
                field("there", record("b.S", field("here", "'T'"), field("back", "{'type':'a.T'}"))));
        assertThat(columns("avro", withSchema(json)))
                .endsWith(
                        "here: FixedSizeBinary(1)",
                        "there: Struct(here: FixedSizeBinary(2), back: FixedSizeBinary(1))");
    }

    @Test
    void rowsThatAreNotRecordsAreOneColumn() throws IOException {
        assertThat(columns("avro", withSchema("'long'"))).containsExactly("value: Int64");
    }

    @Test
    void aRecordThatContainsItselfIsNamed() {
        byte[] file = withSchema(record("Node", field("next", "['null','Node']")));
        assertThat(assertRefused("avro", file, Code.UNSUPPORTED)).hasMessageContaining("'Node' contains itself");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{",
                "7",
                "'Nowhere'",
                "{'name':'a'}",
                "{'type':'array'}",
                "{'type':'record','name':'R'}",
                "[['int'],'null']"
            })
    void anInvalidSchemaIsCorrupt(String json) {
        assertRefused("avro", withSchema(json), Code.CORRUPT);
    }

    @Test
    void metadataInSeveralBlocksAndBeyondTheFirstReadIsFollowed() throws IOException {
        byte[] note = join(string("note"), string("x".repeat(200_000)));
        byte[] header = join(
                MAGIC,
                varint(1),
                varint(2L * note.length),
                note,
                varint(2),
                string("avro.schema"),
                string("\"int\""),
                varint(0),
                SYNC);
        assertThat(columns("avro", header)).containsExactly("value: Int32");
    }

    @Test
    void aLargeRemoteFileCostsOneRead() throws IOException {
        var file = new MemoryFile("big.avro", AvroFiles.of(COLUMNS), 100_000_000, SYNC);
        assertThat(read("avro", file).schema().columns()).isEqualTo(COLUMNS);
        assertThat(file.requests()).isEqualTo(1);
        assertThat(file.bytesRead()).isLessThanOrEqualTo(64 << 10);
    }

    @Test
    void everyCutInTheHeaderIsToldAsOne() throws IOException {
        byte[] whole = AvroFiles.of(COLUMNS);
        for (int length = 1; length < whole.length; length++) {
            assertRefused("avro", Arrays.copyOf(whole, length), Code.TRUNCATED);
        }
    }

    @Test
    void aSchemaFileIsNotAContainerFile() {
        assertRefused("avro", ascii("{\"type\": \"int\"}"), Code.WRONG_FORMAT);
    }

    @Test
    void absurdLengthsAreRefusedUnread() {
        byte[] start = join(MAGIC, varint(2), string("avro.schema"));
        assertRefused("avro", join(start, varint(1L << 50), SYNC), Code.CORRUPT);
        assertRefused("avro", join(start, varint(9), SYNC), Code.CORRUPT);
        assertRefused("avro", new MemoryFile("big", join(start, varint(1L << 31)), 1L << 32, SYNC), Code.TOO_LARGE);
    }

    @Test
    void anAbsurdNumberOfEntriesIsRefusedAfterOneRead() {
        var file = new MemoryFile("big", join(MAGIC, varint(1L << 50)), 1L << 32, SYNC);
        assertRefused("avro", file, Code.CORRUPT);
        assertThat(file.requests()).isEqualTo(1);
    }

    @Test
    void namedTypesThatDoubleAtEachLevelAreRefused() {
        String json = record("T0", field("a", "'int'"));
        for (int level = 1; level < 60; level++) {
            json = record("T" + level, field("a", json), field("b", "'T" + (level - 1) + "'"));
        }
        assertThat(assertRefused("avro", withSchema(json), Code.TOO_LARGE)).hasMessageContaining("100,000 columns");
    }

    @Test
    void theLimitsOnColumnsAndNestingAreExact() throws IOException {
        assertThat(columns("avro", AvroFiles.of(RandomColumns.integers(100_000))))
                .hasSize(100_000);
        assertRefused("avro", AvroFiles.of(RandomColumns.integers(100_001)), Code.TOO_LARGE);
        assertThat(columns("avro", nullableRecords(100))).hasSize(1);
        assertRefused("avro", nullableRecords(101), Code.TOO_LARGE);
    }

    @Test
    void nestingThatWouldOverflowTheStackIsRefused() {
        assertRefused("avro", withSchema("[".repeat(100_000)), Code.TOO_LARGE);
        assertRefused("avro", withSchema("{'default':" + "[".repeat(100_000)), Code.TOO_LARGE);
    }

    private static byte[] nullableRecords(int depth) {
        String json = "'int'";
        for (int level = 0; level <= depth; level++) {
            json = record("T" + level, field("a", "['null'," + json + "]"));
        }
        return withSchema(json);
    }

    private static String record(String name, String... fields) {
        return "{'type':'record','name':'" + name + "','fields':[" + String.join(",", fields) + "]}";
    }

    private static String field(String name, String type) {
        return "{'name':'" + name + "','type':" + type + "}";
    }
}
