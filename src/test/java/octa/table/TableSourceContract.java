package octa.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import octa.Trees;
import octa.schema.Column;
import octa.storage.TestStorage;
import octa.storage.filter.Filter;
import octa.storage.model.AccessPolicy;
import octa.storage.model.RealPaths;
import octa.table.log.TableSource;
import octa.table.log.VersionChoice;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What holds for every table format. Each has samples in {@code cases}, of which one is named FORMAT-overwritten. */
public abstract class TableSourceContract {
    public static final Path CASES = Path.of("src/test/resources/octa/table/cases");

    @TempDir
    protected Path temp;

    /** A copy of the overwritten table, which has one live file and a dead one. */
    protected Path copy;

    private String live;

    protected abstract TableSource source();

    @BeforeEach
    void copyTheSample() throws IOException {
        copy = copy(CASES.resolve(source().format() + "-overwritten/table"), temp.resolve("lake/copy"));
        live = Seen.at(copy).files().getFirst();
    }

    public static Path copy(Path from, Path to) throws IOException {
        try (Stream<Path> paths = Files.walk(from)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                Trees.write(to.resolve(from.relativize(file)), Files.readAllBytes(file));
            }
        }
        return to;
    }

    /** Checks a table against its entry in a {@code cases.json}. */
    protected static Seen assertHealthy(Path root, JsonNode expected) {
        Seen seen = Seen.at(root);
        assertThat(seen.unread()).as("%s", root).isEmpty();
        Table.Log log = seen.table().log();
        assertThat(log.format()).isEqualTo(expected.get("format").asText());
        assertThat(seen.files()).hasSize(expected.get("live_files").asInt()).hasSize(log.liveFiles());
        assertThat(log.schema().columns().stream().map(Column::name))
                .isEqualTo(expected.get("columns")
                        .valueStream()
                        .map(JsonNode::asText)
                        .toList());
        assertThat(seen.variants()).containsExactly(Seen.text(log.schema()));
        assertThat(seen.warnings()).isEmpty();
        return seen;
    }

    @Test
    void eachSampleGivesItsLiveFilesColumnsAndRows() throws IOException {
        var cases = new ObjectMapper()
                .readTree(CASES.resolve("cases.json").toFile())
                .propertyStream()
                .filter(entry -> entry.getKey().startsWith(source().format()))
                .toList();
        assertThat(cases).isNotEmpty();
        for (Map.Entry<String, JsonNode> sample : cases) {
            Path folder = CASES.resolve(sample.getKey());
            assertThat(assertHealthy(folder.resolve("table"), sample.getValue()).rows())
                    .hasSize(sample.getValue().get("rows").asInt())
                    .containsExactlyInAnyOrderElementsOf(
                            Seen.at(folder.resolve("rows.parquet")).rows());
        }
    }

    @Test
    void aLiveFileThatIsAbsentIsNotFound() throws IOException {
        Files.delete(copy.resolve(live));
        Seen seen = Seen.at(copy);
        assertThat(seen.unread()).containsExactly(live + " not-found");
        assertThat(seen.table().log().liveFiles()).isOne();
    }

    @Test
    void aLiveFileThatDoesNotFitShowsItsOwnTypeAndGivesNoRows() throws IOException {
        DataFile.write(copy.resolve(live), "optional binary id (STRING) = 1;", List.of("x"));
        Seen seen = Seen.at(copy);
        assertThat(seen.variants()).singleElement().asString().startsWith("id: Utf8, amount: ");
        assertThat(seen.unread()).containsExactly(live + " size-differs-from-log");
        assertThatThrownBy(seen::rows).hasMessageContaining("id is Utf8, and Int64 in the table");
    }

    @Test
    void aColumnUnderAWrongNameIsNotReadAsNull() throws IOException {
        DataFile.write(copy.resolve(live), "optional int64 id; optional double amt;", List.of(1L, 2.5));
        assertThat(Seen.at(copy).variants()).containsExactly("id: Int64, amt: Float64");
        assertThatThrownBy(Seen.at(copy)::rows).hasMessageContaining("lacks the column amount");
    }

    @Test
    void aCutOrAbsentLogFileNeverGivesAnotherTableOfTheSameVersion() throws IOException {
        Seen whole = Seen.at(copy);
        List<Path> log;
        try (Stream<Path> files = Files.list(copy.resolve(source().logFolder()))) {
            log = files.toList();
        }
        int refused = 0;
        for (Path file : log) {
            byte[] bytes = Files.readAllBytes(file);
            for (int length : new int[] {-1, 0, bytes.length / 2, bytes.length - 20}) {
                if (length < 0) {
                    Files.delete(file);
                } else {
                    Files.write(file, Arrays.copyOf(bytes, length));
                }
                Seen seen = Seen.at(copy);
                if (seen.table().log() == null) {
                    assertThat(seen.unread()).singleElement().asString().startsWith(source().logFolder() + " ");
                    refused++;
                } else if (length >= 0
                        || seen.table().log().version() == whole.table().log().version()) {
                    assertThat(seen.files()).as("%s cut to %d", file, length).isEqualTo(whole.files());
                }
            }
            Files.write(file, bytes);
        }
        assertThat(refused).isPositive();
    }

    @Test
    void aLiveFileBehindALinkOutOfTheSandboxIsNotRead() throws IOException {
        Files.createSymbolicLink(copy.resolve(live), Files.move(copy.resolve(live), temp.resolve("elsewhere")));
        var sandbox = AccessPolicy.Sandbox.allowing(List.of(copy.toString()), TestStorage.EMPTY);
        assertThat(Seen.at(copy, Seen.TOP_LEVEL, sandbox).unread()).containsExactly(live + " outside-sandbox");
        assertThat(Seen.at(copy).files()).containsExactly(live);
    }

    @Test
    void aLinkIntoTheComparedTableIsNotFollowed() throws IOException {
        Path original = copy(copy, temp.resolve("original"));
        Files.delete(copy.resolve(live));
        Files.createSymbolicLink(copy.resolve(live), original.resolve(live));
        var options = new TableOptions(
                Filter.NONE, 0, false, 0, List.of(RealPaths.place(original.toRealPath())), VersionChoice.CURRENT);
        assertThat(Seen.at(copy, options, TestStorage.ANYWHERE).unread())
                .containsExactly(live + " link-into-other-root");
    }

    @Test
    void patternsChooseAmongLiveFilesAndDoNotHideTheLog() {
        var parquetOnly = Filter.of(List.of("*.parquet"), List.of(source().logFolder()));
        assertThat(Seen.at(copy, new TableOptions(parquetOnly, 8, false, 0), TestStorage.ANYWHERE)
                        .files())
                .containsExactly(live);
        var none = new TableOptions(Filter.of(List.of(), List.of("*.parquet")), 0, false, 0);
        assertThat(Seen.at(copy, none, TestStorage.ANYWHERE).files()).isEmpty();
    }

    @Test
    void plainFilesGivesTheDeadFilesToo() {
        Seen seen = Seen.at(copy, new TableOptions(Filter.NONE, 8, true, 0), TestStorage.ANYWHERE);
        assertThat(seen.table().log()).isNull();
        assertThat(seen.files()).filteredOn(name -> name.endsWith(".parquet")).hasSize(2);
    }

    @Test
    void aTableInsideAFolderIsOneOfItsTables() throws IOException {
        Trees.folder(temp.resolve("lake"), "plain/a.csv=id");
        var deep = new TableOptions(Filter.NONE, 8, false, 0);
        Seen lake = Seen.at(temp.resolve("lake"), deep, TestStorage.ANYWHERE);
        assertThat(lake.unread()).containsExactly("copy nested-table");
        assertThat(lake.files()).containsExactly("plain/a.csv");
        var onlyData = new TableOptions(Filter.of(List.of("*.parquet"), List.of()), 8, false, 0);
        assertThat(Seen.at(temp.resolve("lake"), onlyData, TestStorage.ANYWHERE).unread())
                .containsExactly("copy nested-table");

        var folder = TestStorage.local().open(temp.resolve("lake").toString(), TestStorage.ANYWHERE, lake.run());
        var hidingTheLog = new TableOptions(Filter.of(List.of(), List.of(source().logFolder())), 8, false, 0);
        for (TableOptions options : List.of(deep, hidingTheLog)) {
            assertThat(Seen.tables().perFolder(folder, options, lake.run()))
                    .map(table -> new Seen(table, lake.run()).files())
                    .containsExactly(List.of("copy/" + live), List.of("plain/a.csv"));
        }
        var noCsv = new TableOptions(Filter.of(List.of(), List.of("*.csv", "*.json")), 8, false, 0);
        assertThat(Seen.tables().perFolder(folder, noCsv, lake.run()))
                .map(Table::leftOut)
                .containsExactly(1L);
    }
}
