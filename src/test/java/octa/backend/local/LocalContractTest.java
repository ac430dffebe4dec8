package octa.backend.local;

import octa.backend.BackendContract;
import octa.config.Environment;
import octa.config.Settings;
import octa.storage.spi.Backend;
import octa.testing.LocalDisk;
import octa.testing.TestServer;

class LocalContractTest extends BackendContract {
    @Override
    protected TestServer server() {
        return LocalDisk.shared();
    }

    @Override
    protected Backend backend(Settings settings, Environment environment) {
        return new LocalBackend();
    }
}
