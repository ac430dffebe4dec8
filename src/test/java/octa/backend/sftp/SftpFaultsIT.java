package octa.backend.sftp;

import octa.compare.FaultContract;
import octa.config.Environment;
import octa.config.Settings;
import octa.storage.spi.Backend;
import octa.testing.TestServer;

class SftpFaultsIT extends FaultContract {
    @Override
    protected TestServer server() {
        return OpenSsh.shared();
    }

    @Override
    protected Backend backend(Settings settings, Environment environment) {
        return new SftpBackend(settings, environment);
    }
}
