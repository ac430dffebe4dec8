package octa.drift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.file.Path;
import java.util.List;
import octa.drift.model.Departure;
import octa.drift.model.DriftResult;
import octa.drift.model.TableDrift;
import octa.run.Warning;
import octa.table.Skipped;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PerFolderTest {
    @TempDir
    private Path folder;

    @Test
    void eachFolderOfDataIsATableAndPartitionsBelongToTheOneAbove() {
        DriftResult result = new Landing(folder)
                .file("top.cols", "t: Int8")
                .file("docs/notes.md", "words")
                .file("raw/orders/day=1/a.cols", "id: Int64")
                .file("raw/orders/day=2/a.cols", "id: Int64")
                .file("raw/orders/_SUCCESS", "")
                .file("raw/users/a.cols", "name: Utf8")
                .file("raw/users/b.cols", "name: Int8")
                .perFolder()
                .result();
        assertThat(result.tables())
                .extracting(TableDrift::path, TableDrift::fileCount, TableDrift::hasDrift, TableDrift::ignoredCount)
                .containsExactly(
                        tuple(".", 1, false, 0), tuple("raw/orders", 2, false, 1), tuple("raw/users", 2, true, 0));
        TableDrift whole = result.whole();
        assertThat(whole.complete()).isTrue();
        assertThat(whole.skipped()).extracting(Skipped::file).containsExactly("docs/notes.md");
        Departure change = whole.drift().getFirst();
        assertThat(whole.variants().get(change.variants().getFirst()).files()).containsExactly("raw/users/b.cols");
    }

    @Test
    void aBrokenTableSpoilsTheVerdictButNotItsNeighbours() {
        DriftResult result = new Landing(folder)
                .file("bad/a.cols", "")
                .file("good/a.cols", "id: Int64")
                .perFolder()
                .result();
        assertThat(result.whole().complete()).isFalse();
        assertThat(result.tables())
                .extracting(TableDrift::complete, table -> table.warnings().size())
                .containsExactly(tuple(false, 1), tuple(true, 0));
        assertThat(result.whole().warnings())
                .extracting(Warning::message)
                .singleElement()
                .asString()
                .startsWith("bad: ");
    }

    @Test
    void aTreeWithoutATableIsIncomplete() {
        DriftResult result =
                new Landing(folder).file("docs/notes.md", "words").perFolder().result();
        assertThat(result.tables()).isEmpty();
        assertThat(result.whole().complete()).isFalse();
    }

    @Test
    void aSingleFileStandsForAFolder() {
        new Landing(folder).file("a.csv", "id\nx\n").file("b.cols", "id: Int64");
        Landing one = new Landing(folder.resolve("a.csv")).baseline(folder.resolve("b.cols"));
        assertThat(Landing.files(one.scan())).containsExactly(List.of("a.csv"));
        assertThat(one.drift()).containsExactly("breaking type id Int64>Utf8");
    }
}
