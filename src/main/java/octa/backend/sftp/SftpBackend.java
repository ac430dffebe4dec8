package octa.backend.sftp;

import static octa.backend.sftp.ssh.SshSettings.ACCEPT_NEW_HOST_KEY;
import static octa.backend.sftp.ssh.SshSettings.AUTH;
import static octa.backend.sftp.ssh.SshSettings.HOST;
import static octa.backend.sftp.ssh.SshSettings.KEY;
import static octa.backend.sftp.ssh.SshSettings.KNOWN_HOSTS;
import static octa.backend.sftp.ssh.SshSettings.PORT;
import static octa.storage.connection.Connection.Key.PREFIX;
import static octa.storage.connection.Connection.Key.SECRET_ENV;
import static octa.storage.connection.Connection.Key.USER;

import jakarta.annotation.Priority;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import octa.backend.sftp.ssh.SshTarget;
import octa.config.Environment;
import octa.config.Settings;
import octa.storage.connection.Connection;
import octa.storage.connection.ConnectionKind;
import octa.storage.connection.ConnectionScope;
import octa.storage.connection.ValueRule;
import octa.storage.model.Location;
import octa.storage.spi.Backend;
import octa.storage.spi.Store;
import org.jspecify.annotations.Nullable;

/** {@code sftp://[user@]host[:port]/path}. */
@Singleton
@Priority(20)
public final class SftpBackend implements Backend, ConnectionKind {
    private final Environment environment;
    private final Settings settings;
    private final Map<SshTarget, ChannelPool> pools = new ConcurrentHashMap<>();

    public SftpBackend(Settings settings, Environment environment) {
        this.environment = environment;
        this.settings = settings;
    }

    @Override
    public List<String> schemes() {
        return List.of("sftp");
    }

    @Override
    public String kind() {
        return "sftp";
    }

    @Override
    public List<Connection.Key> keys() {
        return List.of(PREFIX, HOST, PORT, USER, AUTH, KEY, KNOWN_HOSTS, ACCEPT_NEW_HOST_KEY);
    }

    @Override
    public Connection.Key requiredKey() {
        return HOST;
    }

    @Override
    public void check(Connection connection) {
        String auth = connection.get(AUTH).orElse("key");
        ValueRule.require(
                !auth.equals("agent") || !connection.has(KEY), "key goes only with auth=key or auth=password");
        ValueRule.require(!auth.equals("password") || connection.has(SECRET_ENV), "auth=password needs --secret-env");
    }

    @Override
    public ConnectionScope scope(Connection connection) {
        return new ConnectionScope.OnServer(
                "sftp",
                connection.get(USER).orElse(null),
                connection.get(HOST).orElse(""),
                connection.get(PORT).map(Integer::parseInt).orElse(SshTarget.DEFAULT_PORT),
                SshTarget.DEFAULT_PORT,
                connection.get(PREFIX).orElse(""),
                true);
    }

    @Override
    public Store open(Location location, @Nullable Connection connection) {
        ChannelPool pool = pools.computeIfAbsent(
                SshTarget.of(location, connection, environment), target -> new ChannelPool(target, settings.network()));
        return new SftpStore(pool, location.path());
    }
}
