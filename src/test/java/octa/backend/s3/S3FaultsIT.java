package octa.backend.s3;

import octa.compare.HttpFaultContract;
import octa.config.Environment;
import octa.config.Settings;
import octa.storage.spi.Backend;
import octa.testing.TestServer;

class S3FaultsIT extends HttpFaultContract {
    @Override
    protected TestServer server() {
        return Minio.shared();
    }

    @Override
    protected Backend backend(Settings settings, Environment environment) {
        return new S3Backend(settings, environment);
    }
}
