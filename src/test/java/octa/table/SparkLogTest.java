package octa.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import octa.Trees;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkLogTest {
    @TempDir
    private Path folder;

    @Test
    void onlyListedFilesAreReadWhereverTheFolderNowIs() throws IOException {
        DataFile.write(folder.resolve("at=10%3A00 h/a.parquet"), "optional int64 id;", List.of(1L));
        DataFile.write(folder.resolve("dead.parquet"), "optional int64 id;", List.of(2L));
        long size = Files.size(folder.resolve("at=10%3A00 h/a.parquet"));
        batch("0", line("s3a://lake/events/at=10%253A00%20h/a.parquet", size, "add"));
        batch("1");
        Seen seen = Seen.at(folder);
        assertThat(seen.rows()).containsExactly("1 10:00 h");
        assertThat(seen.unread()).containsExactly("dead.parquet not-in-log");
        assertThat(seen.table().isWhole()).isTrue();
    }

    @Test
    void theLastCompactFileStandsForAllBeforeIt() throws IOException {
        Trees.folder(folder, "a.csv=x", "b.csv=x", "c.csv=x", "d.csv=x");
        batch("8", line("file:///out/a.csv", 1, "add"));
        batch("9.compact", line("file:///out/b.csv", 1, "add"), line("file:///out/d.csv", 1, "add"));
        batch("10", line("file:///out/c.csv", 1, "add"), line("file:///out/d.csv", 1, "delete"));
        assertThat(Seen.at(folder).files()).containsExactly("b.csv", "c.csv");
    }

    @Test
    void aLogOrAFileThatIsNotWholeMakesTheTableIncomplete() throws IOException {
        batch("0", line("file:///out/a.csv", 1, "add"));
        assertThat(Seen.at(folder).unread()).containsExactly("a.csv not-found");
        batch("2");
        assertThat(Seen.at(folder).unread()).containsExactly("_spark_metadata not-found");
        batch("1", "{\"path\":\"file:///out/b");
        assertThat(Seen.at(folder).unread()).containsExactly("_spark_metadata corrupt");
        Files.writeString(folder.resolve("_spark_metadata/1"), "v2\n");
        assertThat(Seen.at(folder).unread()).containsExactly("_spark_metadata unsupported");
    }

    private void batch(String name, String... lines) throws IOException {
        Files.writeString(
                Files.createDirectories(folder.resolve("_spark_metadata")).resolve(name),
                ("v1\n" + String.join("\n", lines)).strip());
    }

    private static String line(String path, long size, String action) {
        return "{\"path\":\"%s\",\"size\":%d,\"isDir\":false,\"action\":\"%s\"}".formatted(path, size, action);
    }
}
