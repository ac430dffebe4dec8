package octa.table.delta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.LongStream;
import octa.PublicData;
import octa.Trees;
import octa.data.Comparisons;
import octa.data.model.DataRequest;
import octa.data.model.DataResult;
import octa.data.model.SkippedPart;
import octa.data.model.TableVerdict;
import octa.data.rule.Rule;
import octa.report.data.DataWords;
import octa.table.DataFile;
import octa.table.TableSourceContract;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeltaVersionsTest {
    private static final String COLUMNS =
            "{'metaData':{'id':'t','format':{'provider':'parquet','options':{}},'partitionColumns':[],'configuration':{},"
                    + "'schemaString':'{\\'type\\':\\'struct\\',\\'fields\\':[{\\'name\\':\\'id\\',\\'type\\':\\'long\\',\\'nullable\\':true,\\'metadata\\':{}}]}'}}";

    @TempDir
    private Path lake;

    private Path table;

    /** Versions 0 to 2 add a row each on 1 to 3 March, and version 3 compacts the last two files on 4 March. */
    @BeforeEach
    void writeTheTable() throws IOException {
        table = lake.resolve("orders");
        commit(0, "{'protocol':{'minReaderVersion':1,'minWriterVersion':2}}", COLUMNS, add("a", 1));
        commit(1, add("b", 2));
        commit(2, add("c", 3));
        commit(3, remove("b"), remove("c"), add("d", 2, 3));
    }

    @Test
    void aCompactionChangesNothingAndTheFileThatItLeftIsNotRead() throws IOException {
        Files.write(table.resolve("a"), new byte[(int) Files.size(table.resolve("a"))]);
        DataResult result = compare(2, null).run();
        assertThat(DataWords.summary(result))
                .isEqualTo("The same 3 rows, stored differently (OLD as of 2; 1 file of both versions not read)");
        assertThat(result.whole().warnings()).isEmpty();
    }

    @Test
    void aCompactionThatRepeatsARowOfASharedFileDiffers() throws IOException {
        commit(4, remove("d"), add("e", 1, 2, 3));
        assertThat(compare(3, 4).key("id").run().whole().rows().onlyIn().list()).containsExactly(0L, 1L);
    }

    @Test
    void aLogWithoutCountsLeavesThemToTheFooters() throws IOException {
        Path first = log(0);
        Files.writeString(first, Files.readString(first).replace("numRecords", "other"));
        TableVerdict result = compare(2, null).run().whole();
        assertThat(result.rowCounts().list()).containsExactly(3L, 3L);
        assertThat(result.read().newer().filesShared()).isOne();
    }

    @Test
    void conditionsApplyToSharedFilesToo() {
        TableVerdict result = compare(2, null).with(Rule.WHERE, "id > 1").run().whole();
        assertThat(result.sameData()).isTrue();
        assertThat(result.rowCounts().list()).containsExactly(2L, 2L);
    }

    @ParameterizedTest
    @CsvSource({
        "2026-03-01T12:00:00Z, 0",
        "2026-03-02, 0",
        "2026-03-02 12:00, 1",
        "2026-03-03T12:59:59+01:00, 1",
        "2026-03-03T13:00+01:00, 2"
    })
    void aTimeChoosesTheVersionThatWasCurrentThen(String time, long version) {
        assertThat(compare(time, null).run().whole().read().older().version()).isEqualTo(version);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            4          | no version '4'; its log holds the versions 0 to 3
            -1         | no version '-1'; its log holds the versions 0 to 3
            2026-03-01 | no version at 2026-03-01T00:00:00Z; its log starts at 2026-03-01T12:00:00Z
            yesterday  | no version 'yesterday'; a Delta version is a number, or a time
            """)
    void aVersionThatIsNotThereIsNamed(String version, String reason) {
        DataResult result = compare(version, null).run();
        assertThat(result.complete()).isFalse();
        assertThat(DataWords.headline(result)).contains(reason);
    }

    @Test
    void aVacuumedVersionGivesNoVerdict() throws IOException {
        Files.delete(table.resolve("b"));
        DataResult result = compare(2, null).run();
        assertThat(result.complete()).isFalse();
        assertThat(DataWords.headline(result)).contains("OLD b: ", "vacuumed");
    }

    @Test
    void aVersionBeforeTheLogsFirstCheckpointIsGone() throws IOException {
        table = TableSourceContract.copy(
                TableSourceContract.CASES.resolve("delta-partitioned-checkpoint/table"), lake.resolve("cleaned"));
        assertThat(compare(1, 2).run().complete()).isTrue();
        Files.delete(log(0));
        assertThat(DataWords.headline(compare(1, null).run()))
                .contains("no version '1'; its log holds the versions 2 to 3");
    }

    @Test
    void aFileWhoseDeletionVectorChangedIsRead() {
        table = PublicData.resolve("delta-rs/table-with-dv-small");
        TableVerdict result = compare(0, 1).run().whole();
        assertThat(result.complete()).isTrue();
        assertThat(result.rows().onlyIn().list()).containsExactly(2L, 0L);
    }

    @Test
    void oneVersionCannotVouchForItself() {
        assertThatThrownBy(compare(1, 1)::run).hasMessageContaining("the same place and version");
        assertThatThrownBy(compare(3, null)::run).hasMessageContaining("both sides are version 3");
        assertThatThrownBy(compare(1, "2026-03-03")::run).hasMessageContaining("both sides are version 1");
    }

    @Test
    void aLakeIsComparedWithItselfAtATime() throws IOException {
        table = lake.resolve("untouched");
        commit(0, "{'protocol':{'minReaderVersion':1,'minWriterVersion':2}}", COLUMNS, add("a", 1));
        Trees.folder(lake, "README.md=notes");
        Comparisons sinceMarch =
                Comparisons.of(lake, lake).per(DataRequest.Per.FOLDER).versions("2026-03-04", null);
        assertThat(DataWords.headline(sinceMarch.run())).startsWith("The same 4 rows in 2 tables");
        Trees.folder(lake, "plain/a.csv=id");
        assertThat(sinceMarch.run().whole().skipped())
                .extracting(SkippedPart::code)
                .contains("unsupported");
    }

    @Test
    void aPlainFolderOrFileHasNoVersions() throws IOException {
        for (Path plain : List.of(Trees.folder(lake.resolve("plain"), "a.csv=id"), table.resolve("a"))) {
            assertThatThrownBy(Comparisons.of(table, plain).versions(null, 1)::run)
                    .hasMessage(plain + ": only the root of a Delta or Iceberg table has versions");
        }
    }

    private Comparisons compare(Object older, Object newer) {
        return Comparisons.of(table, table).versions(older, newer);
    }

    private String add(String name, long... ids) throws IOException {
        Path file = DataFile.write(
                table.resolve(name),
                "optional int64 id;",
                LongStream.of(ids).mapToObj(List::of).toArray(List<?>[]::new));
        return "{'add':{'path':'%s','partitionValues':{},'size':%d,'modificationTime':1,'dataChange':true,'stats':'{\\'numRecords\\':%d}'}}"
                .formatted(name, Files.size(file), ids.length);
    }

    private static String remove(String name) {
        return "{'remove':{'path':'%s','dataChange':false}}".formatted(name);
    }

    private void commit(int version, String... actions) throws IOException {
        long time = Instant.parse("2026-03-01T12:00:00Z")
                .plus(Duration.ofDays(version))
                .toEpochMilli();
        Files.createDirectories(log(version).getParent());
        Files.writeString(
                log(version),
                (String.join("\n", actions) + "\n{'commitInfo':{'timestamp':" + time + "}}\n").replace('\'', '"'));
    }

    private Path log(int version) {
        return table.resolve("_delta_log/%020d.json".formatted(version));
    }
}
