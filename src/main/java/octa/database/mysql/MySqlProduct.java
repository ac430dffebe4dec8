package octa.database.mysql;

import jakarta.annotation.Priority;
import jakarta.inject.Singleton;
import java.util.List;
import octa.config.Environment;
import octa.database.DatabaseProduct;
import octa.database.SqlDialect;
import octa.database.login.ClientSettings;
import octa.run.Run;

/** {@code mysql://[user@]host[:port]/database/table}. Either scheme reaches MySQL and MariaDB. */
@Singleton
@Priority(1)
public final class MySqlProduct implements DatabaseProduct {
    @Override
    public List<String> schemes() {
        return List.of("mysql", "mariadb");
    }

    @Override
    public int defaultPort() {
        return 3306;
    }

    @Override
    public ClientSettings clientSettings(Environment environment, Run run) {
        return MySqlSettings.read(environment);
    }

    @Override
    public SqlDialect dialect() {
        return new MySqlDialect();
    }
}
