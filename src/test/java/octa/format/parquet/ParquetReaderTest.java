package octa.format.parquet;

import static octa.format.parquet.ParquetFiles.MAGIC;
import static octa.format.support.Bytes.ascii;
import static octa.format.support.Bytes.hex;
import static octa.format.support.Bytes.int32;
import static octa.format.support.Bytes.join;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import octa.format.FileSchema;
import octa.format.FormatException;
import octa.format.FormatException.Code;
import octa.format.MemoryFile;
import octa.format.SchemaReader;
import octa.format.SchemaReaderContract;
import octa.format.support.RandomColumns;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.ListLayout;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Unit;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetReaderTest extends SchemaReaderContract {
    private static final List<Column> ID = List.of(new Column("id", Simple.INT64));

    private final ParquetReader reader = new ParquetReader();

    @Override
    protected SchemaReader reader() {
        return reader;
    }

    @Override
    protected List<Sample> samples() throws IOException {
        List<Column> stored = List.of(
                new Column("at", new DataType.Timestamp(Unit.MICROSECOND, "UTC")),
                new Column("prices", new DataType.MapOf(Simple.UTF8, new DataType.Decimal(128, 12, 2))),
                new Column("items", new DataType.ListOf(new DataType.Struct(ID))));
        List<String> spelled = List.of(
                "at: Timestamp(Microsecond, Some(\"UTC\"))",
                "prices: Map(Utf8, Decimal128(12, 2))",
                "items: List(Struct(id: Int64))");
        return List.of(
                new Sample("parquet", ParquetFiles.of(stored), spelled),
                new Sample("pq", ParquetFiles.of(stored, stored), spelled));
    }

    @Provide
    Arbitrary<List<Column>> schemas() {
        Arbitrary<Unit> units = Arbitraries.of(Unit.MILLISECOND, Unit.MICROSECOND, Unit.NANOSECOND);
        Arbitrary<DataType> leaves = Arbitraries.oneOf(
                Arbitraries.of(EnumSet.range(Simple.NULL, Simple.DATE32)),
                Arbitraries.of(Simple.UTF8, Simple.BINARY, new DataType.FixedSizeBinary(7)),
                units.map(DataType.Time::new),
                units.map(unit -> new DataType.Timestamp(unit, null)),
                units.map(unit -> new DataType.Timestamp(unit, "UTC")),
                RandomColumns.decimals(76));
        return RandomColumns.of(RandomColumns.anyName(), leaves, leaves, _ -> List.of());
    }

    @Property(seed = "1", edgeCases = EdgeCasesMode.NONE)
    void readsBackWhatParquetsLibraryWrites(@ForAll("schemas") List<Column> columns) throws IOException {
        assertThat(columns("parquet", ParquetFiles.of(columns))).isEqualTo(RandomColumns.spelled(columns));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            repeated int32 c;                                                                      | List(Int32)
            repeated group c { optional int32 a; }                                                 | List(Struct(a: Int32))
            optional group c (LIST) { repeated int32 element; }                                    | List(Int32)
            optional group c (LIST) { repeated group bag { optional int32 a; } }                   | List(Int32)
            optional group c (LIST) { repeated group e { required int32 a; required int32 b; } }   | List(Struct(a: Int32, b: Int32))
            optional group c (LIST) { repeated group array { required int32 a; } }                 | List(Struct(a: Int32))
            optional group c (LIST) { repeated group c_tuple { required int32 a; } }               | List(Struct(a: Int32))
            optional group c (LIST) { repeated group x_tuple { required int32 a; } }               | List(Int32)
            optional group c (LIST) { repeated group array (LIST) { repeated int32 array; } }      | List(List(Int32))
            optional group c (LIST) { repeated group list { repeated int32 a; } }                  | List(Struct(a: List(Int32)))
            optional group c (MAP_KEY_VALUE) { repeated group map { required int32 k; optional int64 v; } } | Map(Int32, Int64)
            optional group c (MAP) { repeated group key_value { required int32 key; } }            | List(Int32)
            optional int96 c;                                                                      | Timestamp(Nanosecond, None)
            optional binary c (ENUM);                                                              | Binary
            optional binary c (JSON);                                                              | Utf8
            optional binary c (BSON);                                                              | Binary
            optional fixed_len_byte_array(16) c (UUID);                                            | FixedSizeBinary(16)
            """)
    void readsOldLayoutsAndRareTypesAsPyarrowDoes(String field, String type) throws IOException {
        assertThat(columns("parquet", ParquetFiles.file(ParquetFiles.metadata(field))))
                .containsExactly("c: " + type);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            binary c (STRING)                 | Utf8
            binary c (JSON)                   | Utf8
            fixed_len_byte_array(12) c (INTERVAL) | FixedSizeBinary(12)
            int32 c (DATE)                    | Date32
            int32 c (INTEGER(8,true))         | Int8
            int32 c (INTEGER(16,false))       | UInt16
            int64 c (INTEGER(64,false))       | UInt64
            int64 c (DECIMAL(15,3))           | Decimal128(15, 3)
            int32 c (TIME(MILLIS,true))       | Time32(Millisecond)
            int64 c (TIME(MICROS,true))       | Time64(Microsecond)
            int64 c (TIMESTAMP(MILLIS,true))  | Timestamp(Millisecond, Some("UTC"))
            int64 c (TIMESTAMP(MICROS,false)) | Timestamp(Microsecond, Some("UTC"))
            """)
    void aConvertedTypeCountsWhereThereIsNoLogicalOne(String field, String type) throws IOException {
        FileMetaData metadata = ParquetFiles.metadata("optional " + field + ";");
        metadata.getSchema().get(1).unsetLogicalType();
        assertThat(columns("parquet", ParquetFiles.file(metadata))).containsExactly("c: " + type);
    }

    static Stream<Arguments> hints() {
        var paris = new DataType.Timestamp(Unit.SECOND, "Europe/Paris");
        var naive = new DataType.Timestamp(Unit.NANOSECOND, null);
        var decimal = new DataType.Decimal(128, 5, 2);
        var texts = new DataType.ListOf(Simple.UTF8);
        return Stream.of(
                Arguments.of(Simple.UTF8, Simple.LARGE_UTF8, "LargeUtf8"),
                Arguments.of(Simple.BINARY, Simple.BINARY_VIEW, "BinaryView"),
                Arguments.of(Simple.INT64, new DataType.Duration(Unit.SECOND), "Duration(Second)"),
                Arguments.of(Simple.DATE32, Simple.DATE64, "Date32"),
                Arguments.of(Simple.INT64, Simple.LARGE_UTF8, "Int64"),
                Arguments.of(
                        new DataType.Timestamp(Unit.MILLISECOND, "UTC"),
                        paris,
                        "Timestamp(Millisecond, Some(\"Europe/Paris\"))"),
                Arguments.of(naive, paris, "Timestamp(Nanosecond, None)"),
                Arguments.of(decimal, new DataType.Decimal(32, 5, 2), "Decimal32(5, 2)"),
                Arguments.of(decimal, new DataType.Decimal(256, 50, 2), "Decimal128(5, 2)"),
                Arguments.of(
                        Simple.UTF8, new DataType.Dictionary(Simple.INT8, Simple.LARGE_UTF8), "Dictionary(Int8, Utf8)"),
                Arguments.of(Simple.INT64, new DataType.Dictionary(Simple.INT8, Simple.INT64), "Int64"),
                Arguments.of(
                        texts, new DataType.ListOf(ListLayout.LARGE_LIST, Simple.UTF8_VIEW), "LargeList(Utf8View)"),
                Arguments.of(texts, new DataType.FixedSizeList(Simple.LARGE_UTF8, 3), "FixedSizeList(LargeUtf8, 3)"),
                Arguments.of(
                        new DataType.MapOf(Simple.UTF8, Simple.UTF8),
                        new DataType.MapOf(Simple.UTF8, Simple.LARGE_UTF8),
                        "Map(Utf8, LargeUtf8)"),
                Arguments.of(
                        new DataType.Struct(List.of(new Column("a", Simple.UTF8))),
                        new DataType.Struct(List.of(new Column("b", Simple.LARGE_UTF8))),
                        "Struct(a: LargeUtf8)"));
    }

    @ParameterizedTest
    @MethodSource("hints")
    void arrowsSchemaAddsOnlyWhatParquetCannotSay(DataType stored, DataType original, String type) throws IOException {
        byte[] file = ParquetFiles.of(List.of(new Column("c", stored)), List.of(new Column("renamed", original)));
        assertThat(columns("parquet", file)).containsExactly("c: " + type);
    }

    @Test
    void filesWithEqualColumnsKeepTheirOwnFieldIds() throws IOException {
        for (int id = 1; id < 3; id++) {
            FileMetaData metadata = ParquetFiles.metadata("optional group s = 7 { optional int32 a = " + id + "; }");
            assertThat(read("parquet", new MemoryFile("a", ParquetFiles.file(metadata)))
                            .schema()
                            .fieldIds())
                    .containsExactly(7, id);
        }
    }

    @Test
    void aDecimalWithMoreDigitsThanItsBytesHoldIsReadAsPyarrowReadsIt() throws IOException {
        FileMetaData metadata = ParquetFiles.metadata("optional int32 c;");
        metadata.getSchema().get(1).setConverted_type(ConvertedType.DECIMAL).setPrecision(12);
        assertThat(columns("parquet", ParquetFiles.file(metadata))).containsExactly("c: Decimal128(12, 0)");
    }

    @Test
    void arrowsSchemaForOtherColumnsIsIgnored() throws IOException {
        var original = List.of(new Column("id", new DataType.Duration(Unit.SECOND)), new Column("gone", Simple.UTF8));
        assertThat(columns("parquet", ParquetFiles.of(ID, original))).containsExactly("id: Int64");
    }

    @Test
    void aRemoteFileOf100MegabytesCostsOneReadOf64KiB() throws IOException {
        var file = new MemoryFile("big.parquet", MAGIC, 100_000_000, ParquetFiles.ending(ParquetFiles.metadata(ID)));
        assertThat(read("parquet", file).schema().columns()).isEqualTo(ID);
        assertThat(file.requests()).isEqualTo(1);
        assertThat(file.bytesRead()).isLessThanOrEqualTo(64 << 10);
    }

    @Test
    void aLongFooterCostsOneMoreRead() throws IOException {
        FileMetaData metadata =
                ParquetFiles.metadata(ID).setRow_groups(Collections.nCopies(50_000, new RowGroup(List.of(), 1, 1)));
        var file = new MemoryFile("big.parquet", MAGIC, 100_000_000, ParquetFiles.ending(metadata));
        assertThat(read("parquet", file).schema().columns()).isEqualTo(ID);
        assertThat(file.requests()).isEqualTo(2);
    }

    @Test
    void filesWithEqualColumnsShareOneSchema() throws IOException {
        FileSchema first = read("parquet", new MemoryFile("a", ParquetFiles.of(ID)));
        assertThat(read(
                        "parquet",
                        new MemoryFile(
                                "b", ParquetFiles.file(ParquetFiles.metadata(ID).setNum_rows(9)))))
                .isSameAs(first);
        assertThat(read("parquet", new MemoryFile("c", ParquetFiles.of(ID, ID))))
                .isSameAs(first);
    }

    @Test
    void everyCutIsToldAsOne() throws IOException {
        byte[] whole = ParquetFiles.of(ID);
        for (int length = 1; length < whole.length; length++) {
            assertRefused("parquet", Arrays.copyOf(whole, length), Code.TRUNCATED);
        }
    }

    @Test
    void emptyEncryptedAndForeignFilesAreToldApart() {
        assertRefused("parquet", new byte[0], Code.EMPTY);
        assertRefused("parquet", join(ascii("PARE"), new byte[40], int32(40), ascii("PARE")), Code.ENCRYPTED);
        assertThat(assertRefused("parquet", ascii("PARENT,CHILD\n1,2\n"), Code.WRONG_FORMAT))
                .hasMessage("not a Parquet file: it looks like text");
        assertThat(assertRefused("parquet", ascii("version https://git-lfs.github.com/spec/v1\n"), Code.WRONG_FORMAT))
                .hasMessageContaining("Git LFS pointer");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5000, Integer.MAX_VALUE, -1})
    void aFooterLengthThatTheFileCannotHoldIsCorrupt(int length) {
        assertRefused("parquet", join(MAGIC, new byte[100], int32(length), MAGIC), Code.CORRUPT);
    }

    @Test
    void aFooterOver64MiBIsRefusedUnread() {
        var file = new MemoryFile("big.parquet", MAGIC, 1L << 32, join(int32((64 << 20) + 1), MAGIC));
        assertRefused("parquet", file, Code.TOO_LARGE);
        assertThat(file.requests()).isEqualTo(1);
    }

    /** A list of two billion elements, a name of two gigabytes, and a root with two billion children. */
    @ParameterizedTest
    @ValueSource(strings = {"29 fc ffffffff07", "29 1c 48 ffffffff07", "29 1c 48 016d 15 feffffff0f 00 29 0c 00"})
    void absurdThriftLengthsAreCorrupt(String footer) {
        assertRefused("parquet", join(MAGIC, hex(footer), int32(hex(footer).length), MAGIC), Code.CORRUPT);
    }

    @Test
    void endlesslyNestedThriftIsCorrupt() {
        byte[] footer = hex("1c".repeat(100_000));
        assertRefused("parquet", join(MAGIC, footer, int32(footer.length), MAGIC), Code.CORRUPT);
    }

    @Test
    void anAnnotationThatTheValuesCannotCarryNamesItsColumn() throws IOException {
        FileMetaData metadata = ParquetFiles.metadata("optional double price;");
        metadata.getSchema().get(1).setConverted_type(ConvertedType.UTF8);
        assertThat(assertRefused("parquet", ParquetFiles.file(metadata), Code.CORRUPT))
                .hasMessage("corrupt: the column 'price' is declared Utf8 but stored as DOUBLE");
    }

    @Test
    void aMapWithAnOptionalKeyIsRefusedAsPyarrowRefusesIt() throws IOException {
        FileMetaData metadata = ParquetFiles.metadata(
                "optional group m (MAP) { repeated group kv { optional int32 k; optional int32 v; } }");
        assertThat(assertRefused("parquet", ParquetFiles.file(metadata), Code.CORRUPT))
                .hasMessageContaining("'m'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"not Base64!", "AAAA", "/////wgAAAD//////////w=="})
    void aDamagedArrowSchemaIsCorrupt(String value) throws IOException {
        FileMetaData metadata =
                ParquetFiles.metadata(ID).setKey_value_metadata(List.of(new KeyValue("ARROW:schema").setValue(value)));
        assertRefused("parquet", ParquetFiles.file(metadata), Code.CORRUPT);
    }

    @Test
    void theLimitsOnColumnsAndNestingAreExact() throws IOException {
        assertThat(columns("parquet", ParquetFiles.of(RandomColumns.integers(100_000))))
                .hasSize(100_000);
        assertRefused("parquet", ParquetFiles.of(RandomColumns.integers(100_001)), Code.TOO_LARGE);
        assertThat(columns("parquet", ParquetFiles.of(List.of(new Column("c", RandomColumns.lists(100))))))
                .hasSize(1);
        assertRefused("parquet", ParquetFiles.of(List.of(new Column("c", RandomColumns.lists(101)))), Code.TOO_LARGE);
    }

    @Test
    void nestingThatWouldOverflowTheStackIsRefused() throws IOException {
        FileMetaData metadata = ParquetFiles.metadata(ID);
        metadata.setSchema(Collections.nCopies(50_000, metadata.getSchema().getFirst()));
        assertThat(assertRefused("parquet", ParquetFiles.file(metadata), Code.TOO_LARGE))
                .hasMessageContaining("100 levels");
    }

    /** Together they are three times the heap. */
    @Test
    void manyLongFootersAtOnceWaitForEachOther() throws Exception {
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            Callable<FormatException> task = () -> assertRefused(
                    "parquet", new MemoryFile("big", MAGIC, 100_000_000, join(int32(48 << 20), MAGIC)), Code.CORRUPT);
            for (Future<FormatException> refusal : threads.invokeAll(Collections.nCopies(16, task))) {
                assertThat(refusal.get()).hasMessageContaining("lacks its schema");
            }
        }
    }
}
