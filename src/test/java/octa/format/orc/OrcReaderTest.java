package octa.format.orc;

import static octa.format.orc.OrcFiles.BLOCK_SIZE;
import static octa.format.orc.OrcFiles.MAGIC;
import static octa.format.support.Bytes.ascii;
import static octa.format.support.Bytes.join;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import octa.format.FormatException.Code;
import octa.format.MemoryFile;
import octa.format.ReadOptions;
import octa.format.SchemaReader;
import octa.format.SchemaReaderContract;
import octa.format.support.RandomColumns;
import octa.run.Run;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Unit;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcProto.CompressionKind;
import org.apache.orc.OrcProto.Type.Kind;
import org.apache.orc.TypeDescription;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class OrcReaderTest extends SchemaReaderContract {
    private static final List<Column> COLUMNS = List.of(
            new Column("price_before_tax", new DataType.Decimal(128, 12, 2)),
            new Column(
                    "price_before_tax_by_shop", new DataType.MapOf(Simple.UTF8, new DataType.ListOf(Simple.FLOAT64))));

    private final OrcReader reader = new OrcReader();

    @Override
    protected SchemaReader reader() {
        return reader;
    }

    @Override
    protected List<Sample> samples() throws IOException {
        var samples = new ArrayList<Sample>();
        for (CompressionKind compression : CompressionKind.values()) {
            samples.add(new Sample(
                    "orc",
                    OrcFiles.of(COLUMNS, compression),
                    List.of(
                            "price_before_tax: Decimal128(12, 2)",
                            "price_before_tax_by_shop: Map(Utf8, List(Float64))")));
        }
        return samples;
    }

    @Provide
    Arbitrary<List<Column>> schemas() {
        Arbitrary<DataType> leaves = Arbitraries.oneOf(
                Arbitraries.of(EnumSet.range(Simple.BOOLEAN, Simple.INT64)),
                Arbitraries.of(Simple.FLOAT32, Simple.FLOAT64, Simple.UTF8, Simple.BINARY, Simple.DATE32),
                Arbitraries.of(
                        new DataType.Timestamp(Unit.NANOSECOND, null), new DataType.Timestamp(Unit.NANOSECOND, "UTC")),
                RandomColumns.decimals(38));
        return RandomColumns.of(
                RandomColumns.anyName(),
                leaves,
                leaves,
                inner -> List.of(inner.tuple2()
                        .map(pair -> new DataType.Union(
                                false,
                                List.of(new Column("_union_0", pair.get1()), new Column("_union_1", pair.get2()))))));
    }

    @Property(seed = "1", edgeCases = EdgeCasesMode.NONE)
    void readsBackWhatOrcsLibraryWrites(@ForAll("schemas") List<Column> columns, @ForAll CompressionKind compression)
            throws IOException {
        for (int blockSize : new int[] {40, 1 << 16}) {
            assertThat(columns("orc", OrcFiles.of(OrcFiles.footer(columns), compression, blockSize)))
                    .isEqualTo(RandomColumns.spelled(columns));
        }
    }

    @ParameterizedTest
    @EnumSource(CompressionKind.class)
    void aFooterOfManyFullBlocksIsRead(CompressionKind compression) throws IOException {
        List<Column> columns = RandomColumns.integers(20_000);
        assertThat(columns("orc", OrcFiles.of(OrcFiles.footer(columns), compression, 1 << 16)))
                .isEqualTo(RandomColumns.spelled(columns));
    }

    @Test
    void aFieldKeepsItsIcebergId() throws IOException {
        var id = OrcProto.StringPair.newBuilder().setKey("iceberg.id").setValue("4");
        byte[] file = file(root(1), type(Kind.INT).addAttributes(id));
        assertThat(read("orc", new MemoryFile("a", file)).schema().fieldIds()).containsExactly(4);
    }

    @Test
    void nullsAreKnownOnlyWhereTheStatisticsSay() throws IOException {
        var footer =
                OrcProto.Footer.parseFrom(OrcFiles.footer(TypeDescription.fromString("struct<a:int,b:int,c:int>")))
                        .toBuilder();
        footer.addStatisticsBuilder();
        footer.addStatisticsBuilder().setHasNull(true);
        footer.addStatisticsBuilder().setHasNull(false);
        footer.addStatisticsBuilder();
        var file = new MemoryFile("a", OrcFiles.of(footer.build().toByteArray(), CompressionKind.ZLIB, BLOCK_SIZE));
        assertThat(reader.hasNulls(file, ReadOptions.defaults("orc"), Set.of("a", "b", "c"), new Run()))
                .isEqualTo(Map.of("a", true, "b", false));
    }

    @Test
    void charactersOfAnyLengthAreText() throws IOException {
        byte[] footer = OrcFiles.footer(TypeDescription.fromString("struct<a:char(3),b:varchar(9)>"));
        assertThat(columns("orc", OrcFiles.of(footer, CompressionKind.NONE, BLOCK_SIZE)))
                .containsExactly("a: Utf8", "b: Utf8");
    }

    @Test
    void aDecimalWithoutAPrecisionIsHivesOldOne() throws IOException {
        assertThat(columns("orc", file(root(1), type(Kind.DECIMAL)))).containsExactly("c: Decimal128(38, 6)");
    }

    @Test
    void aPostScriptWithoutMagicBytesIsRead() throws IOException {
        byte[] footer = OrcFiles.footer(COLUMNS);
        byte[] ending = OrcFiles.ending(OrcFiles.postScript(footer.length, CompressionKind.NONE, BLOCK_SIZE)
                .clearMagic());
        assertThat(columns("orc", join(MAGIC, footer, ending))).isEqualTo(RandomColumns.spelled(COLUMNS));
    }

    @Test
    void aLargeRemoteFileCostsOneRead() throws IOException {
        var file = new MemoryFile("big.orc", MAGIC, 100_000_000, OrcFiles.of(COLUMNS, CompressionKind.ZSTD));
        assertThat(read("orc", file).schema().columns()).isEqualTo(COLUMNS);
        assertThat(file.requests()).isEqualTo(1);
        assertThat(file.bytesRead()).isLessThanOrEqualTo(64 << 10);
    }

    @Test
    void everyCutIsToldAsOne() throws IOException {
        byte[] whole = OrcFiles.of(COLUMNS, CompressionKind.ZLIB);
        for (int length = 1; length < whole.length; length++) {
            assertRefused("orc", Arrays.copyOf(whole, length), Code.TRUNCATED);
        }
    }

    @Test
    void textThatStartsWithTheSameLettersIsNotOrc() {
        byte[] text = ascii("ORCID,name\n0000-0001,Ada\n");
        assertThat(reader.recognises(text)).isFalse();
        assertRefused("orc", text, Code.WRONG_FORMAT);
    }

    @Test
    void rowsThatAreNotAStructAreNotSupported() throws IOException {
        assertRefused("orc", file(type(Kind.TIMESTAMP)), Code.UNSUPPORTED);
    }

    @Test
    void typesThatDoNotFormATreeAreCorrupt() throws IOException {
        assertRefused("orc", file(root(0)), Code.CORRUPT);
        assertRefused("orc", file(root(7)), Code.CORRUPT);
        assertRefused("orc", file(root(1), type(Kind.LIST).addSubtypes(1)), Code.CORRUPT);
        assertRefused("orc", file(root(1), type(Kind.MAP).addSubtypes(2).addSubtypes(2), type(Kind.INT)), Code.CORRUPT);
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 5000, Long.MAX_VALUE, -1})
    void aFooterLengthThatTheFileCannotHoldIsCorrupt(long length) {
        assertRefused(
                "orc",
                join(MAGIC, new byte[100], OrcFiles.ending(OrcFiles.postScript(length, CompressionKind.NONE, 1))),
                Code.CORRUPT);
    }

    @Test
    void anAbsurdBlockSizeIsNotAllocated() throws IOException {
        byte[] stored = OrcFiles.chunks(OrcFiles.footer(COLUMNS), CompressionKind.LZ4, BLOCK_SIZE);
        byte[] ending = OrcFiles.ending(OrcFiles.postScript(stored.length, CompressionKind.LZ4, 1L << 40));
        assertThat(columns("orc", join(MAGIC, stored, ending))).hasSize(2);
    }

    @Test
    void aFooterThatDecompressesToAGigabyteIsRefused() throws IOException {
        byte[] chunk = OrcFiles.chunks(new byte[1 << 20], CompressionKind.ZSTD, 1 << 20);
        byte[] stored = join(Collections.nCopies(1024, chunk).toArray(byte[][]::new));
        byte[] ending = OrcFiles.ending(OrcFiles.postScript(stored.length, CompressionKind.ZSTD, 1 << 20));
        assertRefused("orc", join(MAGIC, stored, ending), Code.TOO_LARGE);
    }

    @Test
    void aFooterOfEndlessTinyChunksIsRefused() throws IOException {
        assertRefused("orc", OrcFiles.of(new byte[20_000], CompressionKind.BROTLI, 1), Code.TOO_LARGE);
    }

    @Test
    void theLimitsOnColumnsAndNestingAreExact() throws IOException {
        assertThat(columns("orc", OrcFiles.of(RandomColumns.integers(100_000), CompressionKind.ZLIB)))
                .hasSize(100_000);
        assertRefused("orc", OrcFiles.of(RandomColumns.integers(100_001), CompressionKind.ZLIB), Code.TOO_LARGE);
        assertThat(columns(
                        "orc", OrcFiles.of(List.of(new Column("c", RandomColumns.lists(100))), CompressionKind.NONE)))
                .hasSize(1);
        assertRefused(
                "orc",
                OrcFiles.of(List.of(new Column("c", RandomColumns.lists(101))), CompressionKind.NONE),
                Code.TOO_LARGE);
    }

    private static OrcProto.Type.Builder type(Kind kind) {
        return OrcProto.Type.newBuilder().setKind(kind);
    }

    private static OrcProto.Type.Builder root(int subtype) {
        return type(Kind.STRUCT).addSubtypes(subtype).addFieldNames("c");
    }

    private static byte[] file(OrcProto.Type.Builder... types) throws IOException {
        OrcProto.Footer.Builder footer = OrcProto.Footer.newBuilder();
        Arrays.stream(types).forEach(footer::addTypes);
        return OrcFiles.of(footer.build().toByteArray(), CompressionKind.NONE, BLOCK_SIZE);
    }
}
