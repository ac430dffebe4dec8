package octa.backend.gcs;

import octa.compare.HttpFaultContract;
import octa.config.Environment;
import octa.config.Settings;
import octa.storage.spi.Backend;
import octa.testing.TestServer;

class GcsFaultsIT extends HttpFaultContract {
    @Override
    protected TestServer server() {
        return GcsEmulator.shared();
    }

    @Override
    protected Backend backend(Settings settings, Environment environment) {
        return new GcsBackend(settings, environment);
    }
}
