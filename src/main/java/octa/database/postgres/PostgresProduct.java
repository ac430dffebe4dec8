package octa.database.postgres;

import jakarta.annotation.Priority;
import jakarta.inject.Singleton;
import java.util.List;
import octa.config.Environment;
import octa.database.DatabaseProduct;
import octa.database.SqlDialect;
import octa.database.login.ClientSettings;
import octa.run.Run;

/** {@code postgresql://[user@]host[:port]/database/[schema.]table}. */
@Singleton
@Priority(2)
public final class PostgresProduct implements DatabaseProduct {
    @Override
    public List<String> schemes() {
        return List.of("postgresql", "postgres");
    }

    @Override
    public int defaultPort() {
        return 5432;
    }

    @Override
    public ClientSettings clientSettings(Environment environment, Run run) {
        return new LibpqSettings(environment, run);
    }

    @Override
    public SqlDialect dialect() {
        return new PostgresDialect();
    }
}
