package octa.backend.webdav;

import octa.compare.HttpFaultContract;
import octa.config.Environment;
import octa.config.Settings;
import octa.storage.spi.Backend;
import octa.testing.TestServer;

class WebDavFaultsIT extends HttpFaultContract {
    @Override
    protected TestServer server() {
        return Apache.shared();
    }

    @Override
    protected Backend backend(Settings settings, Environment environment) {
        return new WebDavBackend(settings, environment);
    }
}
