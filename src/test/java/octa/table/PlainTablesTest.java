package octa.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import octa.Trees;
import octa.run.Run;
import octa.storage.TestStorage;
import octa.storage.filter.Filter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlainTablesTest {
    private static final TableOptions DEEP = new TableOptions(Filter.NONE, 8, false, 0);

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
}
