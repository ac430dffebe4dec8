package octa.database.login;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import octa.config.Environment;
import octa.database.DatabaseProduct;
import octa.database.mysql.MySqlProduct;
import octa.database.postgres.PostgresProduct;
import octa.error.OctaException;
import octa.run.Run;
import octa.run.Warning;
import octa.storage.TestStorage;
import octa.storage.connection.Connection;
import octa.storage.model.AccessPolicy;
import octa.storage.model.Location;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is settled before any connection is made. */
class DatabaseLoginTest {
    @TempDir
    Path home;

    private final Map<String, String> variables = new HashMap<>();
    private final Run run = new Run();

    private DatabaseLogin login(String location, AccessPolicy access, Optional<Connection> saved) {
        variables.put("HOME", home.toString());
        var environment = new Environment(variables);
        DatabaseProduct product = location.startsWith("mysql") ? new MySqlProduct() : new PostgresProduct();
        return DatabaseLogin.of(
                DatabaseLocation.of(Location.parse(location, environment)),
                product.defaultPort(),
                saved,
                product.clientSettings(environment, run),
                access,
                environment);
    }

    private DatabaseLogin login(String location) {
        return login(location, TestStorage.ANYWHERE, Optional.empty());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            postgresql://app:hunter2@localhost/shop/orders          | holds a password
            postgresql://localhost/shop/orders?password=hunter2     | takes no parameters
            postgresql://localhost?password=hunter2                 | takes no parameters
            postgresql:///shop?password=hunter2                     | expected a bucket or host
            mysql://localhost/shop;password=hunter2                 | takes no parameters
            mysql://localhost/shop?allowLocalInfile=true/orders     | takes no parameters
            mariadb://address=(host=hunter2)/shop/orders            | one host
            postgresql://localhost,hunter2/shop/orders              | one host
            jdbc:postgresql://localhost/shop?password=hunter2       | a JDBC URL is no location
            postgresql://localhost                                  | expected postgresql://USER@HOST/DATABASE/TABLE
            postgresql://localhost//shop/orders                     | expected postgresql://USER@HOST/DATABASE/TABLE
            mysql://localhost/./shop                                | expected mysql://USER@HOST/DATABASE/TABLE
            """)
    void aLocationSetsNoPropertyAndItsRefusalShowsNoPassword(String location, String words) {
        assertThatThrownBy(() -> TestStorage.databases(TestStorage.EMPTY).admit(location, TestStorage.ANYWHERE))
                .isInstanceOf(OctaException.class)
                .hasMessageContaining(words)
                .message()
                .doesNotContain("hunter2");
    }

    @Test
    void aDatabaseIsNoFolder() {
        assertThatThrownBy(() ->
                        TestStorage.local().admit("mysql://localhost/shop?password=hunter2", TestStorage.ANYWHERE))
                .hasMessageStartingWith("mysql://localhost/shop: a database holds no files");
    }

    @Test
    void anAgentCannotSendThePasswordToAHostOfItsChoice() {
        variables.putAll(Map.of("PGPASSWORD", "hunter2", "PGHOST", "db.invalid", "MYSQL_PWD", "hunter2"));
        var mcp = new AccessPolicy.Mcp();

        assertThat(login("postgresql://db.invalid/shop", mcp, Optional.empty()).password())
                .isEqualTo("hunter2");
        assertThat(login("mysql://[::1]/shop", mcp, Optional.empty()).password())
                .isEqualTo("hunter2");
        assertThat(login("postgresql://other.invalid/shop", mcp, Optional.empty())
                        .password())
                .isEmpty();
        assertThat(login("mysql://db.invalid/shop", mcp, Optional.empty()).password())
                .isEmpty();
        assertThat(login("mysql://db.invalid/shop").password()).isEqualTo("hunter2");
        assertThat(login("mysql://db.invalid/shop").toString()).doesNotContain("hunter2");
    }

    @Test
    void aPasswordFileThatOthersCanReadIsIgnored() throws IOException {
        Files.setPosixFilePermissions(
                Files.writeString(home.resolve(".pgpass"), "*:*:*:*:hunter2\n"),
                PosixFilePermissions.fromString("rw-r--r--"));

        assertThat(login("postgresql://localhost/shop").password()).isEmpty();
        assertThat(run.warnings()).extracting(Warning::code).containsExactly("password-file-ignored");
    }

    @Test
    void theLocationComesBeforeTheConnectionAndThatBeforeTheClientsSettings() throws IOException {
        Files.writeString(
                home.resolve(".my.cnf"), "[client]\nuser=own\nport = 3307\npassword=own#comment\nssl_mode=DISABLED\n");
        variables.putAll(Map.of("MYSQL_PWD", "variable", "SECRET", "saved"));
        var saved = Optional.of(TestStorage.connection(
                "kind=mysql,name=shop,host=localhost,user=saved,sslmode=require", "SECRET", TestStorage.EMPTY));

        assertThat(login("mysql://localhost/shop"))
                .hasToString("own@localhost:3307/shop")
                .extracting(DatabaseLogin::password, login -> login.tls().mode())
                .containsExactly("own", TlsMode.DISABLE);
        assertThat(login("mysql://localhost/shop", TestStorage.ANYWHERE, saved))
                .hasToString("saved@localhost:3306/shop")
                .extracting(DatabaseLogin::password, login -> login.tls().mode())
                .containsExactly("saved", TlsMode.REQUIRE);
        assertThat(login("mysql://given@localhost:1/shop")).hasToString("given@localhost:1/shop");
    }

    @Test
    void aCaFileCannotBeSavedWithAModeThatWouldIgnoreIt() {
        assertThatThrownBy(() -> TestStorage.connection(
                        "kind=postgresql,name=a,host=localhost,ca_file=ca.pem,sslmode=require",
                        null,
                        TestStorage.EMPTY))
                .hasMessageContaining("ca_file goes only with sslmode=verify-full or verify-ca");
    }
}
