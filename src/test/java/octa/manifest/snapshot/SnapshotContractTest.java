package octa.manifest.snapshot;

import java.nio.file.Path;
import octa.manifest.ManifestContract;
import octa.manifest.ManifestFormat;
import octa.manifest.Manifests;

class SnapshotContractTest extends ManifestContract {
    @Override
    protected ManifestFormat format() {
        return Manifests.SNAPSHOT;
    }

    @Override
    protected Path write(Path folder, Path output) {
        return Path.of(SnapshotTest.take(folder, output.resolve("s"), false).output());
    }
}
