package octa.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import octa.data.model.DataRequest;
import octa.data.model.DataResult;
import octa.data.model.ExampleRow;
import octa.data.model.Role;
import octa.data.model.RowDifferences;
import octa.data.model.SkippedPart;
import octa.data.model.TableVerdict;
import octa.drift.Landing;
import octa.format.TextSettings;
import octa.run.Warning;
import octa.table.DataFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DataComparerTest {
    @TempDir
    private Path folder;

    private Landing files;

    @BeforeEach
    void start() {
        files = new Landing(folder);
    }

    @Test
    void repeatedRowsCount() {
        TableVerdict verdict =
                csv("x,n\na,1\na,1\nb,2\n", "n,x\n1,a\n2,b\n2,b\n").run().whole();
        assertThat(verdict.rows().onlyIn().list()).containsExactly(1L, 1L);
        assertThat(verdict.rows().examples(100))
                .extracting(
                        ExampleRow::side,
                        row -> row.position().number(),
                        row -> row.values().get("x"))
                .containsExactly(tuple(Role.OLD, 3L, "a"), tuple(Role.NEW, 4L, "b"));
    }

    @Test
    void valuesThatMoveBetweenRowsOrColumnsAreADifference() {
        assertThat(csv("x,y\nab,c\n", "x,y\na,bc\n").run().sameData()).isFalse();
        DataResult swapped = csv("x,n\na,1\nb,2\n", "x,n\na,2\nb,1\n").run();
        assertThat(swapped.whole().rows().onlyIn().list()).containsExactly(2L, 2L);
    }

    @Test
    void aColumnOrFieldThatASideLacksIsADifferenceAndTheRestIsCompared() {
        files.file("old/a.jsonl", "{\"id\": 1, \"gone\": 0, \"omitted\": null, \"at\": {\"x\": 1, \"y\": 2}}\n")
                .file("new/a.jsonl", "{\"id\": 1, \"at\": {\"x\": 1}}\n");
        DataResult result = folders().run();
        assertThat(result.sameData()).isFalse();
        assertThat(result.whole().columnsOnlyIn().list()).containsExactly(List.of("gone", "at.y"), List.of());
        assertThat(result.whole().rows().count()).isZero();
        assertThat(folders().ignoring("gone", "at.y").run().sameData()).isTrue();
    }

    @Test
    void aKeyShowsTheCellsThatChanged() {
        RowDifferences rows = csv("id,x,y\n1,a,5\n2,b,6\n3,c,7\n", "id,x,y\n4,d,8\n2,b,60\n1,a,5\n")
                .key("id")
                .run()
                .whole()
                .rows();
        assertThat(rows.changed()).isOne();
        assertThat(rows.onlyIn().list()).containsExactly(1L, 1L);
        assertThat(rows.columns()).containsExactly("y");
        assertThat(rows.examples(100))
                .flatExtracting(ExampleRow::changes)
                .containsExactly(new ExampleRow.Edit("y", "6", "60"));
    }

    @Test
    void withoutAKeyTheColumnsWhoseValuesDifferAreNamed() {
        assertThat(csv("id,y\n1,5\n2,6\n", "id,y\n2,6\n1,50\n")
                        .run()
                        .whole()
                        .rows()
                        .columns())
                .containsExactly("y");
    }

    @Test
    void repeatedKeysAreSetsWithRepeatsAndAreReported() {
        DataResult same = csv("id,x\n1,a\n1,b\n", "id,x\n1,b\n1,a\n").key("id").run();
        assertThat(same.sameData()).isTrue();
        assertThat(warnings(same)).contains("repeated-keys");
        RowDifferences rows = csv("id,x\n1,a\n1,a\n1,b\n", "id,x\n1,a\n1,c\n")
                .key("id")
                .run()
                .whole()
                .rows();
        assertThat(List.of(rows.changed(), rows.onlyIn().older(), rows.onlyIn().newer()))
                .containsExactly(1L, 1L, 0L);
    }

    @Test
    void aToleranceFindsAPairingWhereEqualRowsWouldTakeEachOthersPartners() {
        Comparisons chain = csv("id,x\n1,1.0\n1,1.1\n", "id,x\n1,1.1\n1,1.2\n").key("id");
        assertThat(chain.tolerance(0.1).run().sameData()).isTrue();
        assertThat(chain.tolerance(0.01).run().whole().rows().changed()).isOne();
    }

    @Test
    void aKeyThatRepeatsTooOftenForAToleranceIsNotJudged() {
        DataResult result = csv(lines(3000, i -> "1," + i + ".5"), lines(3000, i -> "1," + i + ".5000001"))
                .key("id")
                .tolerance(1e-3)
                .run();
        assertThat(result.complete()).isFalse();
        assertThat(result.whole().rows().count()).isZero();
    }

    /** In the tests' heap these rows do not fit the memory for sorting. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void manyDifferingRowsAreCountedOnDisk(boolean keyed) {
        int count = 150_000;
        Comparisons all =
                csv(lines(count, i -> i + ",a"), lines(count, i -> i + ",b")).examples(2);
        RowDifferences rows = (keyed ? all.key("id") : all).run().whole().rows();
        assertThat(rows.changed()).isEqualTo(keyed ? count : 0);
        assertThat(rows.onlyIn().list()).containsOnly(keyed ? 0L : count);
        assertThat(rows.examples(100))
                .hasSize(2)
                .first()
                .extracting(ExampleRow::values)
                .isEqualTo(Map.of("id", "0", "x", "a"));
    }

    @Test
    void nullEqualsTheEmptyStringOnlyBesideAFormatThatCannotTell() {
        files.file("empty.jsonl", "{\"id\": 1, \"x\": \"\"}\n")
                .file("null.jsonl", "{\"id\": 1, \"x\": null}\n")
                .file("a.csv", "id,x\n1,\n");
        assertThat(compare("empty.jsonl", "null.jsonl").run().sameData()).isFalse();
        DataResult result = compare("empty.jsonl", "a.csv").run();
        assertThat(result.sameData()).isTrue();
        assertThat(warnings(result)).isEmpty();
    }

    @Test
    void longTextIsNeitherCutNorTrimmed() {
        String start = "id,x\n1," + "x".repeat(200_000);
        assertThat(csv(start + "a\n", start + "b\n").run().sameData()).isFalse();
        assertThat(csv("id,x\n1,a\n", "id,x\n1,a \n").run().sameData()).isFalse();
    }

    @Test
    void aLineThatIsLeftOutByAGuessMustBeOnBothSidesOrNamed() {
        String table = "id,x\n1,a\n2,b\n";
        assertThat(csv("# made on Monday\n" + table, "# made on Monday\n" + table)
                        .run()
                        .sameData())
                .isTrue();
        Comparisons differing = csv("# made on Monday\n" + table, "# made on Tuesday\n" + table);
        assertThat(skipped(differing.run())).containsExactly("ambiguous", "ambiguous");
        assertThat(differing
                        .text(TextSettings.DETECTED.withPlace(null, 2, null))
                        .run()
                        .sameData())
                .isTrue();
    }

    @Test
    void otherTablesOfADatabaseMustBeAlikeOrOneMustBeNamed() throws SQLException {
        for (String name : List.of("a", "b", "c")) {
            try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve(name + ".db"));
                    Statement statement = connection.createStatement()) {
                statement.executeUpdate("CREATE TABLE one AS SELECT 1 AS n; CREATE TABLE two AS SELECT "
                        + (name.equals("c") ? 3 : 2) + " AS n");
            }
        }
        assertThat(compare("a.db", "b.db").run().sameData()).isTrue();
        assertThat(skipped(compare("a.db", "c.db").run())).containsExactly("ambiguous", "ambiguous");
        assertThat(compare("a.db", "c.db")
                        .text(TextSettings.DETECTED.withPlace("one", null, null))
                        .run()
                        .sameData())
                .isTrue();
        assertThat(compare("a.db", "c.db")
                        .text(TextSettings.DETECTED.withPlace("two", null, null))
                        .run()
                        .differs())
                .isTrue();
    }

    @Test
    void datesWhoseDayAndMonthCannotBeToldGiveNoVerdictAgainstKnownDates() {
        assertThat(skipped(csv("id,d\n1,01/02/2026\n", "id,d\n1,2026-02-01\n").run()))
                .containsExactly("ambiguous");
        DataResult alike = csv("id,d\n1,01/02/2026\n", "id,d\n2,01/02/2026\n").run();
        assertThat(alike.complete() && alike.differs()).isTrue();
    }

    @Test
    void whateverMayHoldRowsAndIsNotReadMakesTheAnswerIncomplete() throws IOException {
        Comparisons both = csv("id\n1\n", "id\n1\n");
        files.file("old/README.md", "words").file("new/_SUCCESS", "");
        assertThat(both.run().sameData()).isTrue();
        files.file("old/cut.parquet", "PAR1\25\0").file("old/empty.csv", "").file("old/rows.pickle", "\200\4rows");
        files.file("new/a.orc", "ORC\0\0\0");
        assertThat(skipped(both.run())).containsExactly("truncated", "empty", "no-reader", "truncated");
        assertThat(both.excluding("cut*", "empty*", "*.pickle", "*.orc").run().sameData())
                .isTrue();
    }

    @Test
    void aLogIsANoteUnlessItsFormatIsNamed() {
        Comparisons both = csv("id\n1\n", "id\n1\n");
        files.file("old/run.log", "id\n2\n");
        assertThat(both.run().sameData()).isTrue();
        assertThat(both.readAs("csv").run().whole().rows().onlyIn().older()).isOne();
    }

    @Test
    void noFileAtAllIsNeverTheSame() throws IOException {
        Files.createDirectories(folder.resolve("old"));
        files.file("new/README.md", "words");
        assertThat(skipped(folders().run())).containsExactly("no-files", "no-files");
        assertThat(skipped(folders().per(DataRequest.Per.FILE).run())).containsExactly("no-files", "no-files");
        files.file("new/a.csv", "id\n1\n");
        assertThat(skipped(folders().per(DataRequest.Per.FOLDER).run())).containsExactly("no-files");
    }

    @Test
    void aTableCannotVouchForItself() throws IOException {
        files.file("old/a.csv", "id\n1\n");
        Files.createSymbolicLink(folder.resolve("link"), folder.resolve("old"));
        assertThatThrownBy(() -> compare("old", "link").run()).hasMessageContaining("the same place");
        assertThat(compare("old", "old/a.csv").run().complete()).isFalse();
        Files.createSymbolicLink(
                Files.createDirectory(folder.resolve("new")).resolve("a.csv"), folder.resolve("old/a.csv"));
        assertThat(folders().run().complete()).isFalse();
    }

    /** The part is damaged, which only decoding it shows. */
    @Test
    void aPartWithTheSameBytesAndPartitionIsNotDecoded() throws IOException {
        DataFile.write(folder.resolve("part.parquet"), "required int64 id;", List.of(1L), List.of(2L));
        byte[] part = Files.readAllBytes(folder.resolve("part.parquet"));
        part[30] ^= 1;
        for (String place : List.of("old/day=1", "new/day=1", "moved/day=2")) {
            Files.write(Files.createDirectories(folder.resolve(place)).resolve(place.charAt(0) + ".parquet"), part);
        }
        TableVerdict same = folders().run().whole();
        assertThat(same.sameData() && same.sameBytes()).isTrue();
        assertThat(same.rowCounts().list()).containsExactly(2L, 2L);
        assertThat(compare("old", "moved").run().complete()).isFalse();
    }

    @Test
    void aPartThatOneSideHoldsTwiceCancelsOnce() throws IOException {
        DataFile.write(folder.resolve("part.parquet"), "required int64 id;", List.of(1L), List.of(2L));
        for (String name : List.of("old/a", "old/b", "new/a")) {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.copy(folder.resolve("part.parquet"), folder.resolve(name + ".parquet"));
        }
        TableVerdict verdict = folders().run().whole();
        assertThat(verdict.rowCounts().list()).containsExactly(4L, 2L);
        assertThat(verdict.rows().onlyIn().list()).containsExactly(2L, 0L);
    }

    @Test
    void perFilePairsPathsWithoutTheirExtensions() {
        files.file("old/v1.2.csv", "id\n1\n")
                .file("new/v1.2.jsonl", "{\"id\": 1}\n")
                .file("old/in/b.csv", "id\n1\n")
                .file("new/in/b.csv", "id\n2\n")
                .file("old/lone.csv", "id\n");
        DataResult result = folders().per(DataRequest.Per.FILE).run();
        assertThat(result.tables())
                .extracting(TableVerdict::path, TableVerdict::sameData, TableVerdict::absentFrom)
                .containsExactly(tuple("in/b", false, null), tuple("lone", false, Role.NEW), tuple("v1.2", true, null));
        assertThat(folders().per(DataRequest.Per.FILE).excluding("b.csv").run().differs())
                .isTrue();
    }

    @Test
    void perFolderGivesEachTableAVerdictEvenIfOneLacksTheKey() {
        files.file("old/a/day=1/x.csv", "id\n1\n")
                .file("new/a/y.csv", "id,day\n1,1\n")
                .file("old/b/x.csv", "n\n1\n")
                .file("new/b/x.csv", "n\n1\n");
        DataResult result = folders().per(DataRequest.Per.FOLDER).key("id").run();
        assertThat(result.tables())
                .extracting(TableVerdict::path, TableVerdict::sameData)
                .containsExactly(tuple("a", true), tuple("b", false));
        assertThat(skipped(result)).containsExactly("no-key");
    }

    @Test
    void aRequestThatCannotBeMetIsRefused() {
        assertThatThrownBy(() -> csv("id\n1\n", "id\n1\n").key("ID").run()).hasMessageContaining("no column 'ID'");
        assertThatThrownBy(() -> folders().ignoring("id").run()).hasMessageContaining("every column is ignored");
        assertThatThrownBy(() -> folders().tolerance(0.1).run()).hasMessageContaining("needs --key");
        assertThatThrownBy(() -> folders().key("id").tolerance(Double.NaN).run())
                .hasMessageContaining("expected a fraction");
        assertThat(warnings(folders().ignoring("typo").run())).containsExactly("unknown-column");
    }

    private Comparisons csv(String older, String newer) {
        files.file("old/a.csv", older).file("new/b.csv", newer);
        return folders();
    }

    private Comparisons folders() {
        return compare("old", "new");
    }

    private Comparisons compare(String older, String newer) {
        return Comparisons.of(folder.resolve(older), folder.resolve(newer));
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "id,x\n", "\n"));
    }

    private static List<String> warnings(DataResult result) {
        return result.whole().warnings().stream().map(Warning::code).toList();
    }

    private static List<String> skipped(DataResult result) {
        return result.whole().skipped().stream()
                .filter(part -> !part.harmless())
                .map(SkippedPart::code)
                .toList();
    }
}
