package octa.format.orc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import octa.PublicData;
import octa.format.FormatException;
import octa.format.MemoryFile;
import octa.format.ReadOptions;
import octa.format.RowReader;
import octa.format.RowReaderContract;
import octa.format.Value;
import octa.format.support.Bytes;
import octa.run.Run;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class OrcRowsTest extends RowReaderContract {
    private static final String EVERY_TYPE =
            "struct<yes:boolean,tiny:tinyint,id:bigint,single:float,wide:double,few:string,many:string,raw:binary,"
                    + "price:decimal(38,4),day:date,at:timestamp,moment:timestamp with local time zone,"
                    + "tags:array<struct<n:int,s:string>>,scores:map<string,int>,either:uniontype<int,bigint>>";

    @Override
    protected RowReader reader() {
        return new OrcReader();
    }

    @Override
    protected List<RowSample> samples() throws IOException {
        List<List<Value>> rows = randomRows(12, 1);
        return List.of(
                new RowSample("orc", new WrittenOrc(EVERY_TYPE).of(rows), rows),
                new RowSample(
                        "orc",
                        new WrittenOrc(EVERY_TYPE)
                                .with(options ->
                                        options.compress(CompressionKind.ZLIB).version(OrcFile.Version.V_0_11))
                                .of(rows),
                        rows));
    }

    @ParameterizedTest
    @EnumSource(names = {"NONE", "ZLIB", "SNAPPY", "LZO", "ZSTD"})
    void rowsComeBackAcrossChunksBatchesStripesAndThreads(CompressionKind codec) throws IOException {
        List<List<Value>> rows = randomRows(3000, codec.name().hashCode());
        byte[] bytes = new WrittenOrc(EVERY_TYPE)
                .with(options -> options.compress(codec)
                        .bufferSize(1000)
                        .enforceBufferSize()
                        .rowIndexStride(1000))
                .stripesOf(1300)
                .of(rows);
        var file = new MemoryFile("a.orc", bytes);
        var options = ReadOptions.defaults("orc");
        Map<Long, List<Value>> read = new TreeMap<>();
        for (RowReader share : reader().shares(2)) {
            share.readRows(
                    file,
                    reader().rowSchema(file, options, new Run()),
                    options,
                    (number, cells) ->
                            assertThat(read.put(number, List.of(cells))).isNull(),
                    new Run());
        }
        assertThat(List.copyOf(read.values())).isEqualTo(rows);
        assertThat(reader().rowCount(file)).hasValue(3000);
    }

    @ParameterizedTest
    @CsvFileSource(resources = "pyarrow-rows.csv")
    void aPublicFileGivesWhatPyarrowReads(String name, long count, String digest) throws IOException {
        var file = new MemoryFile(name, Files.readAllBytes(PublicData.resolve("orc/" + name)));
        var options = ReadOptions.defaults("orc");
        Hasher hash = Hashing.sha256().newHasher();
        reader().readRows(
                        file,
                        reader().rowSchema(file, options, new Run()),
                        options,
                        (_, cells) -> hash.putBytes((texts(Arrays.asList(cells)) + "\n").getBytes(UTF_8)),
                        new Run());
        assertThat(reader().rowCount(file)).hasValue(count);
        assertThat(hash.hash().toString()).startsWith(digest);
    }

    @ParameterizedTest
    @CsvSource({
        "America/Los_Angeles, 2026-07-01 12:00:00.5",
        "America/Los_Angeles, 2026-03-08 03:30:00.0",
        "Asia/Kolkata, 1969-12-31 01:02:03.123456789",
        "Europe/Amsterdam, 1850-06-01 12:00:00.0",
        "Australia/Sydney, 1000-03-01 12:00:00.001",
        "GMT+08:00, 9999-12-31 23:59:59.999999999"
    })
    void aTimestampIsTheTimeOnItsWritersWallInEveryZone(String zone, String wall) throws IOException {
        byte[] bytes = inZone(zone, () -> {
            java.sql.Timestamp local = java.sql.Timestamp.valueOf(wall);
            return new WrittenOrc("struct<at:timestamp>")
                    .with(options -> options.useUTCTimestamp(false).setProlepticGregorian(false))
                    .of(List.of(List.of(new Value.Timestamp(Math.floorDiv(local.getTime(), 1000), local.getNanos()))));
        });
        Instant time = Instant.parse(wall.replace(' ', 'T') + "Z");
        for (String reading : List.of("UTC", "Pacific/Chatham")) {
            assertThat(inZone(reading, () -> rows("orc", bytes)))
                    .containsExactly(List.of(new Value.Timestamp(time.getEpochSecond(), time.getNano())));
        }
    }

    /** The Julian 1 March 1000 is the day that the Gregorian calendar calls 7 March. */
    @ParameterizedTest
    @CsvSource({"false, false, 1000-03-01", "true, false, 1000-03-07", "false, true, 1000-03-07"})
    void anOldDateIsReadByTheCalendarOfItsWriter(boolean proleptic, boolean iceberg, LocalDate date)
            throws IOException {
        TypeDescription type = TypeDescription.fromString("struct<day:date>");
        if (iceberg) {
            type.getChildren().getFirst().setAttribute("iceberg.id", "1");
        }
        byte[] bytes = new WrittenOrc(type)
                .with(options -> options.setProlepticGregorian(proleptic))
                .of(List.of(List.of(new Value.Date(LocalDate.of(1000, 3, 7).toEpochDay()))));
        assertThat(rows("orc", bytes)).containsExactly(List.of(new Value.Date(date.toEpochDay())));
    }

    @Test
    void longValuesMakeShortBatches() throws IOException {
        var blob = new Value.Bytes(new byte[300_000]);
        var file = new MemoryFile(
                "a.orc",
                new WrittenOrc("struct<blob:binary>")
                        .with(options -> options.compress(CompressionKind.ZLIB))
                        .of(Collections.nCopies(5, List.of(blob))));
        List<Integer> sizes = new ArrayList<>();
        var options = ReadOptions.defaults("orc");
        reader().readBatches(
                        file,
                        reader().rowSchema(file, options, new Run()),
                        options,
                        batch -> sizes.add(batch.size()),
                        new Run());
        assertThat(sizes).containsExactly(2, 2, 1);
    }

    /** The lengths of another column stand in for a file's false claims. */
    @ParameterizedTest
    @CsvSource({
        "string, 2000000000, TOO_LARGE",
        "string, 10000000, CORRUPT",
        "array<struct<>>, 1000000000, TOO_LARGE",
        "array<int>, 5, CORRUPT"
    })
    void aLengthIsNotAllocatedOnTheFilesWord(String type, long length, FormatException.Code code) throws IOException {
        TypeDescription claimed = TypeDescription.fromString("struct<a:" + type + ">");
        var lengths = new ByteArrayOutputStream();
        lengths.write(-1);
        new SerializationUtils().writeVulong(lengths, length);
        var stripe = OrcProto.StripeFooter.newBuilder()
                .addStreams(OrcProto.Stream.newBuilder()
                        .setColumn(1)
                        .setKind(OrcProto.Stream.Kind.LENGTH)
                        .setLength(lengths.size()))
                .addAllColumns(Collections.nCopies(3, OrcProto.ColumnEncoding.getDefaultInstance()))
                .build()
                .toByteArray();
        var footer = OrcProto.Footer.parseFrom(OrcFiles.footer(claimed)).toBuilder()
                .setNumberOfRows(1)
                .addStripes(OrcProto.StripeInformation.newBuilder()
                        .setOffset(3)
                        .setDataLength(lengths.size())
                        .setFooterLength(stripe.length)
                        .setNumberOfRows(1));
        assertThat(assertRefused("orc", file(Bytes.join(lengths.toByteArray(), stripe), footer), code)
                        .reason())
                .doesNotContain("more memory than");
    }

    @Test
    void aFileThatLacksAStripeOrMasksAColumnIsRefused() throws IOException {
        var footer = OrcProto.Footer.parseFrom(OrcFiles.footer(TypeDescription.fromString("struct<a:int>")));
        assertRefused("orc", file(new byte[0], footer.toBuilder().setNumberOfRows(5)), FormatException.Code.CORRUPT);
        var masked = OrcProto.Encryption.newBuilder()
                .addVariants(OrcProto.EncryptionVariant.newBuilder().setRoot(1));
        assertRefused(
                "orc", file(new byte[0], footer.toBuilder().setEncryption(masked)), FormatException.Code.ENCRYPTED);
    }

    private static byte[] file(byte[] stripes, OrcProto.Footer.Builder footer) {
        byte[] tail = footer.build().toByteArray();
        return Bytes.join(
                OrcFiles.MAGIC,
                stripes,
                tail,
                OrcFiles.ending(OrcFiles.postScript(tail.length, OrcProto.CompressionKind.NONE, OrcFiles.BLOCK_SIZE)));
    }

    private interface Step<T> {
        T run() throws IOException;
    }

    private static <T> T inZone(String zone, Step<T> step) throws IOException {
        TimeZone before = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone(zone));
        try {
            return step.run();
        } finally {
            TimeZone.setDefault(before);
        }
    }

    private static List<List<Value>> randomRows(int count, long seed) {
        var random = new Random(seed);
        UnaryOperator<Value> orNull = value -> random.nextInt(6) == 0 ? Value.NULL : value;
        Supplier<Value> number = () -> new Value.Int(random.nextInt() >> random.nextInt(32));
        Supplier<Value> word = () -> new Value.Text("é".repeat(random.nextInt(3)));
        Supplier<Value> time = () -> new Value.Timestamp(
                random.nextLong(-60_000_000_000L, 200_000_000_000L),
                random.nextInt(1_000_000) * (random.nextInt(50) == 0 ? 1 : 1000));
        return IntStream.range(0, count)
                .mapToObj(row -> Stream.of(
                                new Value.Bool(random.nextBoolean()),
                                new Value.Int((byte) random.nextInt()),
                                new Value.Int(random.nextInt(100) == 0 ? random.nextLong() : row),
                                new Value.Real(random.nextFloat(), 32),
                                new Value.Real(random.nextInt(9) == 0 ? Double.NaN : random.nextGaussian(), 64),
                                word.get(),
                                new Value.Text("row " + row),
                                new Value.Bytes(BigInteger.valueOf(random.nextLong() >> random.nextInt(64))
                                        .toByteArray()),
                                new Value.Decimal(new BigDecimal(
                                        new BigInteger(random.nextInt(126), random)
                                                .multiply(BigInteger.valueOf(random.nextInt(3) - 1)),
                                        4)),
                                new Value.Date(random.nextInt(-700_000, 2_000_000)),
                                time.get(),
                                time.get(),
                                new Value.ListOf(Stream.generate(() -> orNull.apply(new Value.Struct(
                                                List.of("n", "s"), List.of(orNull.apply(number.get()), word.get()))))
                                        .limit(random.nextInt(4))
                                        .toList()),
                                new Value.MapOf(List.of(word.get()), List.of(orNull.apply(number.get()))),
                                new Value.Struct(List.of("_union_" + random.nextInt(2)), List.of(number.get())))
                        .map(orNull)
                        .toList())
                .toList();
    }

    private static String texts(List<Value> values) {
        return values.stream().map(OrcRowsTest::text).collect(Collectors.joining(","));
    }

    /** As {@code pyarrow_rows.py} writes a value. */
    private static String text(Value value) {
        return switch (value) {
            case Value.Bool(boolean truth) -> String.valueOf(truth);
            case Value.Int(long number) -> String.valueOf(number);
            case Value.Date(long day) -> String.valueOf(day);
            case Value.Timestamp(long second, int nano) -> String.valueOf(second * 1_000_000_000 + nano);
            case Value.Real real -> String.valueOf(Double.doubleToLongBits(real.value()));
            case Value.Decimal(BigDecimal number) -> number.toPlainString();
            case Value.Text(byte[] utf8) -> HexFormat.of().formatHex(utf8);
            case Value.Bytes(byte[] raw) -> HexFormat.of().formatHex(raw);
            case Value.ListOf(List<Value> items) -> "[" + texts(items) + "]";
            case Value.Struct struct -> "(" + texts(struct.values()) + ")";
            case Value.MapOf(List<Value> keys, List<Value> values) ->
                IntStream.range(0, keys.size())
                        .mapToObj(i -> text(keys.get(i)) + ":" + text(values.get(i)))
                        .collect(Collectors.joining(",", "{", "}"));
            default -> value.toString();
        };
    }
}
