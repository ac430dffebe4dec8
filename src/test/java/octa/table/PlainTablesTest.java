package octa.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import octa.Trees;
import octa.run.Run;
import octa.storage.TestStorage;
import octa.storage.filter.Filter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlainTablesTest {
    private static final TableOptions DEEP = new TableOptions(Filter.NONE, 8, false, 0);
    private static final TableOptions EVERY_FILE = new TableOptions(Filter.NONE, 8, true, 0);

    @TempDir
    private Path folder;

    @Test
    void partitionFoldersGiveDecodedColumnsThatTheFileLacks() throws IOException {
        DataFile.write(
                folder.resolve(
                        "id=9/city=S%C3%A3o%20Paulo/code=a+b%2F100%%E9/note=__HIVE_DEFAULT_PARTITION__/a=b.parquet"),
                "optional int64 id;",
                List.of(1L));
        assertThat(Seen.at(folder, DEEP, TestStorage.ANYWHERE).rows()).containsExactly("1 São Paulo a+b/100%%E9 null");
    }

    @Test
    void eachFolderIsATableWithItsPartitions() throws IOException {
        Trees.folder(
                folder, "top.csv=", "a/y=1/m=2/f.csv=", "a/y=2/f.csv=", "a/_SUCCESS=", "a/b/f.csv=", "env=x/c/f.csv=");
        var run = new Run();
        List<Table> tables = Seen.tables()
                .perFolder(TestStorage.local().open(folder.toString(), TestStorage.ANYWHERE, run), DEEP, run);
        assertThat(tables)
                .map(table -> table.root() + ":" + table.files().size() + ":" + table.ignoredCount())
                .containsExactly(":1:0", "a:2:1", "a/b:1:0", "env=x/c:1:0");
        assertThat(tables.get(1).files().getFirst().partition()).containsOnlyKeys("y", "m");
        assertThat(tables.getLast().files().getFirst().partition()).isEmpty();
    }

    @Test
    void aFileIsATable() throws IOException {
        Trees.folder(folder, "a.csv=id", "b.csv=id");
        assertThat(Seen.at(folder.resolve("a.csv")).files()).containsExactly("a.csv");
    }

    @Test
    void foldersThatAreOnlyNamedLikeALogMakeNoTable() throws IOException {
        Trees.folder(folder, "a.csv=id", "_delta_log/0.json={}", "metadata/orders.metadata.json={}");
        Seen seen = Seen.at(folder, DEEP, TestStorage.ANYWHERE);
        assertThat(seen.files()).containsExactly("a.csv", "metadata/orders.metadata.json");
        assertThat(seen.unread()).isEmpty();
    }

    @Test
    void hiddenNamesAreListedAndNotRead() throws IOException {
        Trees.folder(folder, "a.csv=id", ".b.csv=id", "_c.csv=id", "_staging/d/e.csv=id", "k/.tmp/f.csv=id");
        Files.writeString(Files.createDirectory(folder.resolve("_key=1")).resolve("g.csv"), "id");
        Seen seen = Seen.at(folder, DEEP, TestStorage.ANYWHERE);
        assertThat(seen.files()).containsExactly("_key=1/g.csv", "a.csv");
        assertThat(seen.unread())
                .containsExactly(".b.csv hidden", "_c.csv hidden", "_staging/d/e.csv hidden", "k/.tmp/f.csv hidden");
        assertThat(seen.table().isWhole()).isTrue();
        assertThat(Seen.at(folder.resolve("_c.csv")).files()).containsExactly("_c.csv");
        assertThat(Seen.at(folder.resolve("_staging"), DEEP, TestStorage.ANYWHERE)
                        .files())
                .containsExactly("d/e.csv");
        assertThat(Seen.at(folder, EVERY_FILE, TestStorage.ANYWHERE).files()).hasSize(6);
    }

    @ParameterizedTest
    @CsvSource({
        ".hoodie/hoodie.properties, .hoodie",
        "schema/schema-0, schema",
        "base_0000003_v0000021/bucket_00000, .",
        "delta_0000001_0000001_0000/part.parquet, .",
        "delete_delta_10000001_10000001_0000/bucket_00000_0, ."
    })
    void aTableThatKeepsDeadRowsIsNotReadAsPlainFiles(String mark, String named) throws IOException {
        Trees.folder(folder, "t/a.csv=id", "t/" + mark + "=x");
        Seen table = Seen.at(folder.resolve("t"), DEEP, TestStorage.ANYWHERE);
        assertThat(table.files()).isEmpty();
        assertThat(table.unread()).containsExactly(named + " unsupported");
        assertThat(Seen.at(folder, DEEP, TestStorage.ANYWHERE).unread()).containsExactly("t nested-table");
        assertThat(Seen.at(folder, EVERY_FILE, TestStorage.ANYWHERE).files()).contains("t/a.csv");
    }

    @Test
    void foldersThatAreNamedByDatesAreNotHives() throws IOException {
        Trees.folder(folder, "base_20260101/a.csv=id", "delta_20260101_20260102/a.csv=id");
        assertThat(Seen.at(folder, DEEP, TestStorage.ANYWHERE).files()).hasSize(2);
    }

    @Test
    void theRowsOfAShreddedVariantAreRefused() throws IOException {
        DataFile.write(
                folder.resolve("a.parquet"),
                "optional group v { required binary metadata; optional binary value; optional int64 typed_value; }");
        assertThatThrownBy(Seen.at(folder)::rows).hasMessageContaining("shredded variant");
    }
}
