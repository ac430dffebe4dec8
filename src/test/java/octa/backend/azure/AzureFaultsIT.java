package octa.backend.azure;

import octa.compare.HttpFaultContract;
import octa.config.Environment;
import octa.config.Settings;
import octa.storage.spi.Backend;
import octa.testing.TestServer;

class AzureFaultsIT extends HttpFaultContract {
    @Override
    protected TestServer server() {
        return Azurite.shared();
    }

    @Override
    protected Backend backend(Settings settings, Environment environment) {
        return new AzureBackend(settings, environment);
    }
}
