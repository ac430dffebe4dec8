package octa.database;

import java.util.List;
import octa.config.Environment;
import octa.database.login.ClientSettings;
import octa.database.login.DatabaseKeys;
import octa.database.login.TlsMode;
import octa.run.Run;
import octa.storage.connection.Connection;
import octa.storage.connection.ConnectionKind;
import octa.storage.connection.ConnectionScope;
import octa.storage.connection.ValueRule;

/** A kind of database server, as a CDI bean. The bean class touches no driver type, so that only a call that names a database loads one. */
public interface DatabaseProduct extends ConnectionKind {
    int defaultPort();

    ClientSettings clientSettings(Environment environment, Run run);

    SqlDialect dialect();

    @Override
    default String kind() {
        return schemes().getFirst();
    }

    @Override
    default List<Connection.Key> keys() {
        return DatabaseKeys.ALL;
    }

    @Override
    default Connection.Key requiredKey() {
        return DatabaseKeys.HOST;
    }

    @Override
    default void check(Connection connection) {
        ValueRule.require(
                !connection.has(Connection.Key.CA_FILE)
                        || connection
                                .get(DatabaseKeys.SSLMODE)
                                .flatMap(TlsMode::named)
                                .map(TlsMode::verifies)
                                .orElse(true),
                "ca_file goes only with sslmode=verify-full or verify-ca");
    }

    @Override
    default ConnectionScope scope(Connection connection) {
        return new ConnectionScope.OnServer(
                kind(),
                connection.get(Connection.Key.USER).orElse(null),
                connection.get(DatabaseKeys.HOST).orElse(""),
                connection.get(DatabaseKeys.PORT).map(Integer::parseInt).orElse(defaultPort()),
                defaultPort(),
                connection.get(DatabaseKeys.DATABASE).orElse(""),
                false);
    }
}
