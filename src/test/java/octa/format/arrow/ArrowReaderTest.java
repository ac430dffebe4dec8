package octa.format.arrow;

import static octa.format.support.Bytes.ascii;
import static octa.format.support.Bytes.int32;
import static octa.format.support.Bytes.join;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.flatbuffers.FlatBufferBuilder;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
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
import octa.schema.DataType.ListLayout;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Unit;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;
import org.junit.jupiter.api.Test;

class ArrowReaderTest extends SchemaReaderContract {
    private static final List<Column> COLUMNS = List.of(
            new Column("at", new DataType.Timestamp(Unit.SECOND, "Asia/Tokyo")),
            new Column("tags", new DataType.MapOf(Simple.UTF8, new DataType.Dictionary(Simple.UINT8, Simple.UTF8))));

    private final ArrowReader reader = new ArrowReader();

    @Override
    protected SchemaReader reader() {
        return reader;
    }

    @Override
    protected List<Sample> samples() throws IOException {
        List<String> spelled =
                List.of("at: Timestamp(Second, Some(\"Asia/Tokyo\"))", "tags: Map(Utf8, Dictionary(UInt8, Utf8))");
        return List.of(
                new Sample("arrow", ArrowFiles.file(COLUMNS), spelled),
                new Sample("arrows", ArrowFiles.stream(COLUMNS), spelled),
                new Sample("ipc", ArrowFiles.oldStream(COLUMNS), spelled),
                new Sample(
                        "feather",
                        ArrowFiles.featherVersion1(),
                        List.of(
                                "n: UInt16",
                                "s: LargeUtf8",
                                "c: Dictionary(Int8, Utf8)",
                                "at: Timestamp(Millisecond, Some(\"UTC\"))",
                                "d: Date32",
                                "t: Time32(Second)")));
    }

    @Provide
    Arbitrary<List<Column>> schemas() {
        Arbitrary<Unit> units = Arbitraries.of(Unit.class);
        Arbitrary<DataType> indexes = Arbitraries.of(Simple.INT16, Simple.INT32, Simple.INT64);
        Arbitrary<DataType> leaves = Arbitraries.oneOf(
                Arbitraries.of(Simple.class),
                Arbitraries.of(
                        new DataType.FixedSizeBinary(7),
                        new DataType.Decimal(32, 9, -2),
                        new DataType.Decimal(64, 18, 3)),
                units.map(DataType.Time::new),
                units.map(DataType.Duration::new),
                Combinators.combine(units, Arbitraries.of("UTC", "+01:00").injectNull(0.3))
                        .as(DataType.Timestamp::new),
                RandomColumns.decimals(76));
        return RandomColumns.of(
                RandomColumns.anyName(),
                leaves,
                leaves,
                inner -> List.of(
                        Combinators.combine(Arbitraries.of(ListLayout.class), inner)
                                .as(DataType.ListOf::new),
                        inner.map(element -> new DataType.FixedSizeList(element, 3)),
                        Combinators.combine(indexes, inner.filter(type -> !(type instanceof DataType.Dictionary)))
                                .as(DataType.Dictionary::new),
                        Combinators.combine(indexes, leaves).as(DataType.RunEndEncoded::new),
                        Combinators.combine(
                                        Arbitraries.of(true, false),
                                        RandomColumns.fields(RandomColumns.anyName(), inner))
                                .as(DataType.Union::new)));
    }

    @Property(seed = "1", edgeCases = EdgeCasesMode.NONE)
    void readsBackWhatArrowsLibraryWrites(@ForAll("schemas") List<Column> columns) throws IOException {
        for (byte[] bytes :
                List.of(ArrowFiles.file(columns), ArrowFiles.stream(columns), ArrowFiles.oldStream(columns))) {
            assertThat(reader.recognises(Arrays.copyOf(bytes, SchemaReader.MAGIC_LENGTH)))
                    .isTrue();
            assertThat(columns("arrow", bytes)).isEqualTo(RandomColumns.spelled(columns));
        }
    }

    @Test
    void aLargeRemoteFileCostsTwoReadsAndAStreamOne() throws IOException {
        var file = new MemoryFile("big.arrow", ArrowFiles.MAGIC, 100_000_000, ArrowFiles.ending(COLUMNS));
        assertThat(read("arrow", file).schema().columns()).isEqualTo(COLUMNS);
        assertThat(file.requests()).isEqualTo(2);
        assertThat(file.bytesRead()).isLessThanOrEqualTo(128 << 10);

        var stream = new MemoryFile("big.arrows", ArrowFiles.stream(COLUMNS), 100_000_000, new byte[0]);
        assertThat(read("arrows", stream).schema().columns()).isEqualTo(COLUMNS);
        assertThat(stream.requests()).isEqualTo(1);
        assertThat(stream.bytesRead()).isLessThanOrEqualTo(64 << 10);
    }

    @Test
    void everyCutIsToldAsOne() throws IOException {
        for (byte[] whole :
                List.of(ArrowFiles.file(COLUMNS), ArrowFiles.stream(COLUMNS), ArrowFiles.featherVersion1())) {
            for (int length = 4; length < whole.length; length++) {
                assertRefused("arrow", Arrays.copyOf(whole, length), Code.TRUNCATED);
            }
        }
    }

    @Test
    void anotherFormatIsNamed() {
        assertThat(assertRefused("arrow", ascii("PAR1\25\0\25\0\0\0\0\0"), Code.WRONG_FORMAT))
                .hasMessageContaining("Parquet");
        assertRefused("arrow", ascii("id,name\n1,a\n"), Code.WRONG_FORMAT);
    }

    @Test
    void absurdLengthsAreRefusedUnread() {
        assertRefused("arrows", join(int32(-1), int32(Integer.MAX_VALUE), new byte[64]), Code.CORRUPT);
        assertRefused("arrow", join(ArrowFiles.MAGIC, new byte[64], int32(-1), ascii("ARROW1")), Code.CORRUPT);
        assertRefused(
                "arrows",
                new MemoryFile("big", join(int32(-1), int32(1 << 30)), 1L << 32, new byte[0]),
                Code.TOO_LARGE);
        assertRefused(
                "arrow",
                new MemoryFile("big", ArrowFiles.MAGIC, 1L << 32, join(int32(1 << 30), ascii("ARROW1"))),
                Code.TOO_LARGE);
    }

    @Test
    void theLimitsOnColumnsAndNestingAreExact() throws IOException {
        assertThat(columns("arrows", ArrowFiles.stream(RandomColumns.integers(100_000))))
                .hasSize(100_000);
        assertRefused("arrows", ArrowFiles.stream(RandomColumns.integers(100_001)), Code.TOO_LARGE);
        assertThat(columns("arrows", ArrowFiles.stream(List.of(new Column("c", RandomColumns.lists(100))))))
                .hasSize(1);
        assertRefused("arrows", ArrowFiles.stream(List.of(new Column("c", RandomColumns.lists(101)))), Code.TOO_LARGE);
    }

    @Test
    void fieldsThatShareTheirChildrenCannotMultiply() {
        byte[] bomb = stream(MetadataVersion.V5, builder -> {
            int field = field(builder, "leaf", Type.Null);
            for (int level = 0; level < 60; level++) {
                field = field(builder, "pair", Type.Struct_, field, field);
            }
            return field;
        });
        assertThat(assertRefused("arrows", bomb, Code.TOO_LARGE)).hasMessageContaining("100,000 columns");
    }

    @Test
    void fieldsThatShareALongNameCannotFillTheMemory() {
        byte[] bomb = stream(MetadataVersion.V5, builder -> {
            int[] fields = new int[10_000];
            Arrays.fill(fields, field(builder, "x".repeat(1 << 20), Type.Null));
            return field(builder, "all", Type.Struct_, fields);
        });
        assertThat(assertRefused("arrows", bomb, Code.TOO_LARGE)).hasMessageContaining("names");
    }

    @Test
    void aFieldThatIsItsOwnChildIsRefused() {
        byte[] cycle = stream(MetadataVersion.V5, builder -> {
            Field.startChildrenVector(builder, 1);
            builder.addInt(0);
            int pointerAt = builder.offset();
            int field = Field.createField(builder, 0, true, Type.List, 0, 0, builder.endVector(), 0);
            builder.finish(field);
            builder.dataBuffer().putInt(builder.dataBuffer().capacity() - pointerAt, pointerAt - field);
            return field;
        });
        assertThat(assertRefused("arrows", cycle, Code.TOO_LARGE)).hasMessageContaining("100 levels");
    }

    @Test
    void anUnknownTypeOrVersionIsNotCalledCorrupt() {
        assertRefused(
                "arrows", stream(MetadataVersion.V5, builder -> field(builder, "new", (byte) 99)), Code.UNSUPPORTED);
        assertRefused(
                "arrows", stream(MetadataVersion.V3, builder -> field(builder, "a", Type.Null)), Code.UNSUPPORTED);
        assertRefused("arrows", stream((short) 5, builder -> field(builder, "a", Type.Null)), Code.UNSUPPORTED);
    }

    private static int field(FlatBufferBuilder builder, String name, byte type, int... children) {
        return Field.createField(
                builder,
                builder.createString(name),
                true,
                type,
                0,
                0,
                Field.createChildrenVector(builder, children),
                0);
    }

    private static byte[] stream(short version, ToIntFunction<FlatBufferBuilder> column) {
        var builder = new FlatBufferBuilder();
        int fields = Schema.createFieldsVector(builder, new int[] {column.applyAsInt(builder)});
        int schema = Schema.createSchema(builder, (short) 0, fields, 0, 0);
        builder.finish(Message.createMessage(builder, version, MessageHeader.Schema, schema, 0, 0));
        byte[] message = builder.sizedByteArray();
        return join(int32(-1), int32(message.length), message);
    }
}
