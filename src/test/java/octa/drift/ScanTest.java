package octa.drift;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import octa.drift.model.DriftResult;
import octa.drift.model.TableDrift;
import octa.format.TextSettings;
import octa.run.CancelledException;
import octa.run.Progress;
import octa.run.Run;
import octa.run.Warning;
import octa.table.Skipped;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScanTest {
    private static final Path PARQUET =
            Path.of("src/test/resources/octa/drift/cases/one-table-in-six-formats/a.parquet");
    private static final String COLUMNS = "id: Int64, amount: Float64";

    @TempDir
    private Path folder;

    private Landing landing;

    @BeforeEach
    void folder() {
        landing = new Landing(folder);
    }

    @Test
    void sidecarsAreCountedAndAFolderCountsOnce() {
        List.of(
                        "_SUCCESS",
                        "_metadata",
                        "_started_1",
                        ".a.cols.crc",
                        "._a.cols",
                        "~$a.csv",
                        "Thumbs.db",
                        "_delta_log/0.json",
                        "_delta_log/1.json",
                        "x/_temporary/0/a.csv")
                .forEach(name -> landing.file(name, "junk"));
        TableDrift result = landing.stored(COLUMNS).recursive().scan();
        assertThat(result.ignoredCount()).isEqualTo(9);
        assertThat(result.skipped()).isEmpty();
        assertThat(result.complete()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "notes.txt, no-reader, true",
        "LICENSE, no-reader, true",
        ".gitkeep, no-reader, true",
        "a.csv.md5, no-reader, true",
        "old.XLSB, unread-table, false",
        "a.xlsb.gz, unread-table, false",
        "a.csv.lz4, unread-table, false",
        "a.parquet.tmp, unread-table, false",
        "a.csv.gz.part, unread-table, false",
        "a.cols, corrupt, false"
    })
    void aFileWithoutColumnsSpoilsTheScanOnlyIfItMayBeATable(String name, String code, boolean complete) {
        TableDrift result = landing.stored(COLUMNS).file(name, "some words").scan();
        assertThat(result.skipped()).extracting(Skipped::file, Skipped::code).containsExactly(tuple(name, code));
        assertThat(result.complete()).isEqualTo(complete);
    }

    @Test
    void aReadersOwnFailureSkipsThatFileOnly() {
        TableDrift result = landing.stored(DeclaredReader.CRASH, "", COLUMNS).scan();
        assertThat(result.skipped()).extracting(Skipped::code).containsExactly("reader-failed", "empty");
        assertThat(result.fileCount()).isOne();
        assertThat(result.complete()).isFalse();
    }

    @Test
    void aLinkToNothingIsNotPassedOver() throws IOException {
        Files.createSymbolicLink(folder.resolve("gone.csv"), Path.of("nowhere"));
        Files.createSymbolicLink(folder.resolve("volume"), Path.of("unmounted"));
        TableDrift result = landing.stored(COLUMNS).recursive().scan();
        assertThat(result.skipped())
                .extracting(Skipped::file, Skipped::code)
                .containsExactly(tuple("gone.csv", "dangling-link"));
        assertThat(result.warnings()).extracting(Warning::code).containsExactly("folder-not-listed");
        assertThat(result.complete()).isFalse();
    }

    @Test
    void aFileIsKnownByItsExtensionInAnyCaseOrWithoutOneByItsMagicBytes() throws IOException {
        Files.copy(PARQUET, folder.resolve("000000_0"));
        Files.copy(PARQUET, folder.resolve("a.snappy.PARQUET"));
        assertThat(Landing.files(landing.scan())).containsExactly(List.of("000000_0", "a.snappy.PARQUET"));
    }

    @Test
    void readAsCoversOnlyFilesWithNoKnownExtension() throws IOException {
        try (var out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("part-1.gz")))) {
            out.write("id,amount\n1,2.5\n".getBytes(UTF_8));
        }
        landing.stored(COLUMNS).file("part-0", "id,amount\n1,2.5\n");
        assertThat(Landing.files(landing.readAs(".CSV").scan()))
                .containsExactly(List.of("0.cols", "part-0", "part-1.gz"));
        assertThatThrownBy(landing.readAs("doc")::scan).hasMessageContaining("cannot read files as 'doc'; use one of");
    }

    @Test
    void theTextOptionsReachTheReader() {
        landing.file("a.csv", "1\tNA\n2\t3\n").text(TextSettings.of("\\t", false, List.of("NA")));
        assertThat(Landing.columns(landing.scan().expected())).isEqualTo("column_1: Int64, column_2: Int64");
        assertThatThrownBy(() -> TextSettings.of("::", true, List.of())).hasMessageContaining("one character");
    }

    @Test
    void aFolderBelowTheDepthLimitMakesTheScanIncomplete() {
        landing.file("d/".repeat(8) + "a.cols", COLUMNS).recursive();
        assertThat(landing.scan().complete()).isTrue();
        TableDrift result = landing.file("d/".repeat(9) + "b.cols", COLUMNS).scan();
        assertThat(result.fileCount()).isOne();
        assertThat(result.complete()).isFalse();
        assertThat(result.warnings()).extracting(Warning::code).containsExactly("depth-limit");
    }

    @ParameterizedTest
    @CsvSource({
        "sub/a.cols, --recursive",
        "part-0, --read-as",
        "_SUCCESS, only sidecar",
        "a.cols, every file was skipped"
    })
    void whenNoFileGaveColumnsAWarningSaysWhy(String name, String why) {
        TableDrift result = landing.file(name, "words").scan();
        assertThat(result.complete()).isFalse();
        assertThat(result.warnings())
                .singleElement()
                .extracting(Warning::message)
                .asString()
                .contains(why);
    }

    @Test
    void filtersChooseTheFilesAndMustLeaveOne() {
        landing.stored(COLUMNS, "other: Utf8");
        assertThat(landing.filter(List.of(), List.of("1.*")).drift()).isEmpty();
        assertThatThrownBy(landing.filter(List.of("*.orc"), List.of())::scan).hasMessageContaining("leave no file");
    }

    @Test
    void otherPartitionKeysThanMostFilesHaveAreBreaking() {
        List.of("a.cols", "year=1/month=1/a.cols", "year=1/month=2/a.cols", "year=2/b=c.cols", "month=1/year=3/a.cols")
                .forEach(name -> landing.file(name, COLUMNS));
        assertThat(landing.recursive().drift())
                .containsExactly(
                        "breaking partition year year/month>null",
                        "breaking partition month year/month>null",
                        "breaking partition month year/month>month/year",
                        "breaking partition month year/month>year");
        assertThat(landing.scan().unified()).isNull();
    }

    @Test
    void whatCanBreakALoadWithoutDriftIsAWarning() throws IOException {
        landing.file("id=1/a.csv", "id,amount\n1,2.5\n").file("id=1/b.csv", "id;amount\n1;2.5\n");
        Files.copy(PARQUET, folder.resolve("id=1/c.parquet"));
        TableDrift result = landing.recursive().scan();
        assertThat(result.hasDrift()).isFalse();
        assertThat(result.warnings())
                .extracting(Warning::code)
                .containsExactly("mixed-formats", "spelling-differs", "partition-key-is-column");
        assertThat(result.warnings().get(1).message()).contains("semicolon in id=1/b.csv");
    }

    @Test
    void progressCountsEveryFileAndCancellingEndsTheScan() {
        var run = new Run();
        landing.stored(COLUMNS).file("a.csv", "id\n1\n").scan(run);
        long bytes = COLUMNS.length() + 5L;
        assertThat(run.progress().sample()).isEqualTo(new Progress.Sample(2, 2, 2, bytes, bytes));
        run.cancel();
        assertThatThrownBy(() -> landing.scan(run)).isInstanceOf(CancelledException.class);
    }

    @Test
    void theScopeCountsWhatWasLeftOutAndWarningsSayWhy() {
        landing.stored(COLUMNS, COLUMNS).file("sub/a.cols", COLUMNS).filter(List.of("*.cols", "*.orc"), List.of("1.*"));
        DriftResult result = landing.result();
        assertThat(result.scope().common().leftOut()).isEqualTo(2);
        assertThat(result.whole().complete()).isTrue();
        assertThat(result.whole().warnings())
                .extracting(Warning::code)
                .containsExactly("include-unmatched", "subfolders-not-scanned");
    }
}
