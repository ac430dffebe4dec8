package octa;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkiverse.mcp.server.ToolManager;
import io.quarkus.arc.All;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import jakarta.inject.Inject;
import java.nio.file.Path;
import java.util.List;
import octa.cli.InQuarkus;
import octa.compare.Comparing;
import octa.compare.FolderComparer;
import octa.compare.model.Comparison;
import octa.format.SchemaReader;
import octa.storage.spi.Backend;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The beans as Quarkus wires them. Other tests wire them by hand, and would not notice one that is missing. */
@QuarkusTest
@TestProfile(InQuarkus.Profile.class)
class WiringQuarkusTest {
    @Inject
    @All
    List<Backend> backends;

    @Inject
    @All
    List<SchemaReader> readers;

    @Inject
    ToolManager tools;

    @Inject
    FolderComparer comparer;

    @Inject
    InQuarkus octa;

    @Test
    void everyBackEndIsFoundAndHasSchemesOfItsOwn() {
        assertThat(backends)
                .flatMap(Backend::schemes)
                .containsExactlyInAnyOrder("file", "s3", "az", "gs", "sftp", "dav", "davs");
    }

    @Test
    void everyFormatIsFoundAndHasExtensionsOfItsOwn() {
        assertThat(readers)
                .flatMap(SchemaReader::extensions)
                .doesNotHaveDuplicates()
                .contains("parquet", "arrow", "orc", "avro", "csv", "json", "xlsx", "sqlite");
    }

    @Test
    void onlyTheSnapshotToolWrites() {
        assertThat(tools)
                .hasSize(5)
                .filteredOn(tool -> !tool.annotations().orElseThrow().readOnlyHint())
                .map(ToolManager.ToolInfo::name)
                .containsExactly("snapshot_folder");
    }

    @Test
    void aSnapshotIsTakenAndThenStandsForItsFolder(@TempDir Path folder) {
        String snapshot = folder.resolve("monday.octa").toString();
        assertThat(octa.run("--snapshot", "examples/monday", "--output", snapshot)
                        .exit())
                .isZero();
        assertThat(octa.run("--compare-folders", snapshot, "examples/monday").exit())
                .isZero();
        assertThat(octa.run("--compare-folders", snapshot, "examples/tuesday").exit())
                .isOne();
    }

    @Test
    void rowsAreComparedAcrossFormats() {
        assertThat(octa.run("--compare-data", "examples/orders-before", "examples/orders-after")
                        .exit())
                .isZero();
        assertThat(octa.run(
                                "--compare-data",
                                "examples/orders-before",
                                "examples/orders-edited",
                                "--key",
                                "id",
                                "-f",
                                "json")
                        .json()
                        .get("changed")
                        .asInt())
                .isEqualTo(3);
    }

    @Test
    void theInjectedComparerComparesTheExamples() {
        Comparison result = Comparing.of("examples/monday", "examples/tuesday")
                .by(comparer)
                .run()
                .result();
        assertThat(result.summary().rows()).isEqualTo(new Comparison.Counts(3, 2, 2, 0));
    }
}
