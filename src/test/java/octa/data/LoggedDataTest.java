package octa.data;

import static octa.table.TableSourceContract.CASES;
import static octa.table.TableSourceContract.copy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import octa.PublicData;
import octa.data.model.DataResult;
import octa.data.model.SkippedPart;
import octa.table.Seen;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Delta and Iceberg tables as the sides of a comparison. */
class LoggedDataTest {
    @TempDir
    private Path temp;

    static List<Path> cases() throws IOException {
        try (Stream<Path> folders = Files.list(CASES)) {
            return folders.filter(Files::isDirectory).sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aTableEqualsItsRowsAndItsCopyButNotACopyThatLacksAFile(Path sample) throws IOException {
        Path table = sample.resolve("table");
        assertThat(Comparisons.of(table, sample.resolve("rows.parquet")).run().sameData())
                .isTrue();
        Path copy = copy(table, temp.resolve("copy"));
        assertThat(Comparisons.of(table, copy).run().sameData()).isTrue();

        Files.delete(copy.resolve(Seen.at(copy).files().getFirst()));
        DataResult result = Comparisons.of(table, copy).run();
        assertThat(result.complete()).isFalse();
        assertThat(result.whole().skipped()).extracting(SkippedPart::code).containsExactly("not-found");
    }

    @Test
    void aFileWithDeletesDoesNotCancelItsOwnBytes() throws IOException {
        Path table = PublicData.resolve("delta-rs/table-with-dv-small");
        Path bytes = Files.copy(table.resolve(Seen.at(table).files().getFirst()), temp.resolve("all.parquet"));
        DataResult result = Comparisons.of(table, bytes).run();
        assertThat(result.whole().rowCounts().list()).containsExactly(8L, 10L);
        assertThat(result.whole().rows().onlyIn().list()).containsExactly(0L, 2L);
    }

    @Test
    void aCopyWithoutTheLastCommitDiffers() throws IOException {
        Path table = CASES.resolve("delta-column-added/table");
        Path copy = copy(table, temp.resolve("copy"));
        Files.delete(copy.resolve("_delta_log/00000000000000000001.json"));
        DataResult result = Comparisons.of(table, copy).run();
        assertThat(result.whole().rows().onlyIn().list()).containsExactly(4L, 0L);
        assertThat(result.whole().columnsOnlyIn().older()).containsExactly("note");
    }
}
