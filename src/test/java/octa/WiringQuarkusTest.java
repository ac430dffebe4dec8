package octa;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkiverse.mcp.server.ToolManager;
import io.quarkus.arc.All;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import octa.compare.Comparing;
import octa.compare.FolderComparer;
import octa.compare.model.Comparison;
import octa.format.SchemaReader;
import octa.storage.spi.Backend;
import org.junit.jupiter.api.Test;

/** The beans as Quarkus wires them. Other tests wire them by hand, and would not notice one that is missing. */
@QuarkusTest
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
    void theInjectedComparerComparesTheExamples() {
        Comparison result = Comparing.of("examples/monday", "examples/tuesday")
                .by(comparer)
                .run()
                .result();
        assertThat(result.summary().rows()).isEqualTo(new Comparison.Counts(3, 2, 2, 0));
    }
}
