package octa.format.csv;

import static octa.format.text.Texts.csv;
import static octa.format.text.Texts.describe;
import static octa.format.text.Texts.gzip;
import static octa.format.text.Texts.join;
import static octa.format.text.Texts.refusedCsv;
import static octa.format.text.Texts.utf8;
import static octa.format.text.Texts.zstd;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import octa.format.FileSchema.Evidence;
import octa.format.FormatException.Code;
import octa.format.MemoryFile;
import octa.format.ReadOptions;
import octa.format.SchemaReader;
import octa.format.SchemaReaderContract;
import octa.format.text.Texts;
import octa.run.CancelledException;
import octa.run.Run;
import octa.schema.DataType.Simple;
import org.junit.jupiter.api.Test;

class CsvReaderTest extends SchemaReaderContract {
    private static final String TEXT = "id,name,day\n1,\"Lee, \"\"Jo\"\"\",2026-10-14\n2,Zoë,2026-10-15\n";
    private static final List<String> COLUMNS = List.of("id: Int64", "name: Utf8", "day: Date32");
    private static final String MEBIBYTE = "x".repeat(1 << 20);

    @Override
    protected SchemaReader reader() {
        return new CsvReader();
    }

    @Override
    protected List<Sample> samples() throws IOException {
        return List.of(
                new Sample("csv", utf8(TEXT), COLUMNS),
                new Sample("tsv", TEXT.replace(',', '\t').getBytes(StandardCharsets.UTF_16), COLUMNS),
                new Sample("psv.gz", gzip(TEXT.replace(',', '|')), COLUMNS),
                new Sample("csv.zst", zstd(TEXT + "3,Ann,2026-10-16\n".repeat(50)), COLUMNS),
                new Sample("csv.bz2", Texts.bzip2(TEXT), COLUMNS),
                new Sample("tab.xz", Texts.xz(TEXT.replace(',', '\t')), COLUMNS),
                new Sample("csv.zip", Texts.zip("a.csv", TEXT), COLUMNS));
    }

    @Test
    void theLastOfManyRowsCountsAndLinesInsideCellsAreCounted() throws IOException {
        var file = csv("note,amount\r\n" + "\"a\r\nb\",2.5\r\n".repeat(50_000) + "c,pending");
        assertThat(describe(file)).isEqualTo("note: Utf8, amount: Utf8");
        assertThat(file.values().firstMisfit(List.of("amount"), Simple.FLOAT64))
                .contains(new Evidence(100_002, "pending"));
        assertThat(file.spelling()).containsEntry("line ends", "CRLF");
    }

    @Test
    void aCompressedFileCutAnywhereIsCutShort() throws IOException {
        for (var sample : Map.of(
                        "csv.gz",
                        gzip(TEXT),
                        "csv.zst",
                        zstd(TEXT),
                        "csv.bz2",
                        Texts.bzip2(TEXT),
                        "csv.xz",
                        Texts.xz(TEXT),
                        "csv.zip",
                        Texts.zip("a.csv", TEXT))
                .entrySet()) {
            for (int length = 1; length < sample.getValue().length; length++) {
                assertRefused(sample.getKey(), Arrays.copyOf(sample.getValue(), length), Code.TRUNCATED);
            }
        }
    }

    @Test
    void aWrongChecksumIsCorruptEvenWhereTheTextFailsFirst() throws IOException {
        String ragged = "a,b\n1,2,3\n" + "1,2\n".repeat(100_000);
        for (var sample :
                Map.of("csv.gz", gzip(ragged), "csv.zst", zstd(ragged)).entrySet()) {
            byte[] bytes = sample.getValue();
            assertRefused(sample.getKey(), bytes, Code.AMBIGUOUS);
            bytes[bytes.length - 2] ^= 1;
            assertRefused(sample.getKey(), bytes, Code.CORRUPT);
        }
    }

    @Test
    void everyMemberAndFrameIsRead() throws IOException {
        byte[] skippable = HexFormat.of().parseHex("502a4d1802000000abcd");
        assertThat(columns("csv.gz", join(gzip("a\n1\n"), gzip("2.5\n")))).containsExactly("a: Float64");
        assertThat(columns("csv.zip", join(utf8("\r\n"), Texts.zip("a.csv", "a\n2.5\n"))))
                .containsExactly("a: Float64");
        assertThat(columns("csv.gz", join(gzip("a\n" + "1\n".repeat(99)), gzip("2.5\n"), new byte[512])))
                .containsExactly("a: Float64");
        assertThat(columns("csv.zst", join(skippable, zstd("a\n1\n"), skippable, zstd("2.5\n"))))
                .containsExactly("a: Float64");
    }

    @Test
    void aCutInALaterMemberOrFrameIsFound() throws IOException {
        for (var sample : Map.of(
                        "csv.gz",
                        gzip(TEXT),
                        "csv.zst",
                        zstd(TEXT),
                        "csv.bz2",
                        Texts.bzip2(TEXT),
                        "csv.xz",
                        Texts.xz(TEXT))
                .entrySet()) {
            byte[] one = sample.getValue();
            for (int length = 1; length < one.length; length++) {
                assertRefused(sample.getKey(), join(one, Arrays.copyOf(one, length)), Code.TRUNCATED);
            }
        }
    }

    @Test
    void aDamagedLaterMemberIsNotTakenForTheEnd() {
        byte[] second = gzip("2.5\n");
        second[0] ^= 1;
        assertRefused("csv.gz", join(gzip("a\n1\n"), second), Code.CORRUPT);
    }

    @Test
    void aZstdFrameGetsNoMoreWindowThanTheHeapCanSpare() {
        // A window of 128 MiB, and then 128 KiB of x again and again.
        byte[] bomb = HexFormat.of().parseHex("28b52ffd0088" + "02001078".repeat(8000));
        assertThat(assertRefused("csv.zst", bomb, Code.TOO_LARGE).reason()).contains("64 MiB");
        // A window of 1 GiB.
        bomb[5] = (byte) 0xA0;
        assertThat(assertRefused("csv.zst", bomb, Code.TOO_LARGE).reason()).contains("128 MiB");
    }

    @Test
    void aRecordMayBeUpTo64MiB() throws IOException {
        assertThat(columns("csv.gz", gzip("a,b\n1,", MEBIBYTE, 63, "\n2,y\n"))).containsExactly("a: Int64", "b: Utf8");
        assertThat(assertRefused("csv.gz", gzip("a,b\n1,", MEBIBYTE, 65, "\n"), Code.TOO_LARGE)
                        .reason())
                .contains("line 2", "64 MiB");
    }

    @Test
    void manyFilesWithLongRecordsShareTheHeap() throws Exception {
        byte[] bytes = gzip("a,b\n1,", MEBIBYTE, 40, "\n");
        Callable<List<String>> task = () -> columns("csv.gz", bytes);
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (var result : threads.invokeAll(Collections.nCopies(6, task))) {
                assertThat(result.get()).containsExactly("a: Int64", "b: Utf8");
            }
        }
    }

    @Test
    void aTableMayHaveUpTo100000Columns() throws IOException {
        assertThat(csv("c,".repeat(100_000) + "\n" + "1,".repeat(100_000) + "\n")
                        .schema()
                        .columns())
                .hasSize(100_000);
        assertThat(refusedCsv("c,".repeat(100_000) + "c\n").code()).isEqualTo(Code.TOO_LARGE);
        assertThat(refusedCsv(",".repeat(5_000_000)).reason()).contains("100,000 columns");
    }

    @Test
    void whatIsNotATableIsNamed() {
        var noise = new byte[2000];
        new Random(1).nextBytes(noise);
        Map.of(
                        "an HTML page", utf8("\n<!DOCTYPE html><title>403</title>"),
                        "an XML document", utf8("<?xml version=\"1.0\"?><Error/>"),
                        "JSON", utf8("{\"error\": \"denied\"}"),
                        "gzip data", gzip(TEXT),
                        "a zip archive", utf8("PK\3\4rest"),
                        "a Git LFS pointer", utf8("version https://git-lfs.github.com/spec/v1\n"),
                        "binary data", noise)
                .forEach((kind, bytes) -> assertThat(
                                assertRefused("csv", bytes, Code.WRONG_FORMAT).reason())
                        .contains(kind));
        assertRefused("csv", new byte[100], Code.WRONG_FORMAT);
        assertRefused("csv.gz", utf8(TEXT), Code.WRONG_FORMAT);
        assertRefused("csv.zst", gzip(TEXT), Code.WRONG_FORMAT);
        assertRefused("csv", utf8("Salted__12345678"), Code.ENCRYPTED);
    }

    @Test
    void aFileWithoutCellsIsEmpty() {
        assertRefused("csv", utf8("\uFEFF"), Code.EMPTY);
        assertRefused("csv", utf8("\r\n ,,\n"), Code.EMPTY);
        assertRefused("csv.gz", gzip(""), Code.EMPTY);
    }

    @Test
    void aFileThatEndsInsideARowIsCutShort() {
        assertThat(assertRefused("csv", utf8("a,b,c\n1,2,3\n4,5"), Code.TRUNCATED)
                        .reason())
                .contains("line 3");
        assertThat(assertRefused("csv", utf8("a,b\n1,\"x\ny"), Code.TRUNCATED).reason())
                .contains("line 2");
    }

    @Test
    void aCancelledRunStopsTheRead() {
        var run = new Run();
        run.cancel();
        var file = new MemoryFile("a.csv", utf8(TEXT));
        assertThrows(CancelledException.class, () -> reader().read(file, ReadOptions.defaults("csv"), run));
    }

    @Test
    void filesWithEqualColumnsShareOneSchema() throws IOException {
        var first = csv(TEXT);
        var second = csv(TEXT + "3,Ann,2026-10-16\n");
        assertThat(second.schema()).isSameAs(first.schema());
        assertThat(second.spelling()).isSameAs(first.spelling());
    }
}
