package octa.database;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import octa.Octa;
import octa.backend.bucket.PrivateAuthority;
import octa.data.model.SkippedPart;
import octa.run.Run;
import org.junit.jupiter.api.Test;

class PostgresIT extends DatabaseContract {
    @Override
    DatabaseServer server() {
        return DatabaseServers.postgres();
    }

    @Override
    String localType() {
        return "timestamp";
    }

    @Override
    String instantType() {
        return "timestamptz";
    }

    @Override
    void savePassword(Path home) throws IOException {
        String lines = "# A comment.\nother:*:*:*:wrong\n%s:*:%s:reader:%s\n*:*:*:*:wrong\n"
                .formatted(
                        server.host(),
                        database,
                        DatabaseServer.PASSWORD.replace("\\", "\\\\").replace(":", "\\:"));
        Files.setPosixFilePermissions(
                Files.writeString(home.resolve(".pgpass"), lines), PosixFilePermissions.fromString("rw-------"));
    }

    @Override
    List<Sample> samples() {
        sql(
                "CREATE TYPE mood AS ENUM ('sad', 'glad')",
                "CREATE DOMAIN price AS numeric(9,2)",
                "CREATE TYPE pair AS (at timestamptz, span interval, data bytea)");
        String id = "'00112233-4455-6677-8899-aabbccddeeff'";
        return List.of(
                new Sample("numeric", "1.5000", "1.50000000000000000000000000000000000000000000001", "1.5"),
                new Sample("numeric", "'NaN'", "'Infinity'", "'NaN'::DOUBLE"),
                new Sample("numeric", "'-Infinity'", "-1e400", "'-Infinity'::DOUBLE"),
                new Sample("numeric(5,2)", "'NaN'", "0", "'NaN'::DOUBLE"),
                new Sample("numeric(3,-2)", "12345", "12400", "12300"),
                new Sample("float4", "'Infinity'", "3.4e38", "'Infinity'::FLOAT"),
                new Sample("float8", "'NaN'", "NULL", "'NaN'::DOUBLE"),
                new Sample("oid", "4294967295", "1", "4294967295"),
                new Sample("money", "1234.56", "1234.57", "1234.56"),
                new Sample("price", "3.1", "3.11", "3.10"),
                new Sample("date", "'0044-03-15 BC'", "'0044-03-15'", "DATE '0044-03-15 (BC)'"),
                new Sample("date", "'infinity'", "'5874897-12-31'", "DATE 'infinity'"),
                new Sample("date", "'-infinity'", "'infinity'", "DATE '-infinity'"),
                new Sample("timestamp", "'infinity'", "'294276-12-31 23:59:59.999999'", "TIMESTAMP 'infinity'"),
                new Sample("timestamptz", "'-infinity'", "'4713-01-01 00:00:00+00 BC'", "TIMESTAMPTZ '-infinity'"),
                new Sample(
                        "timestamptz",
                        "'1500-01-01 00:00:00+00:53:28'",
                        "'1500-01-01 00:00:00+00:53'",
                        "TIMESTAMPTZ '1499-12-31 23:06:32+00'"),
                new Sample("time", "'24:00:00'", "'00:00:00'", "TIME '24:00:00'"),
                new Sample("timetz", "'10:00:00+02'", "'08:00:00+00'", "'10:00:00+02'"),
                new Sample(
                        "interval",
                        "'1 year 2 days 03:00:00.5'",
                        "'1 year 1 day 27:00:00.5'",
                        "INTERVAL '12 months 2 days 03:00:00.5'"),
                new Sample("uuid", id, "'00112233-4455-6677-8899-aabbccddeef0'", id + "::UUID"),
                new Sample("uuid", id, "NULL", id),
                new Sample("bytea", "'\\x00ff5c'", "'\\x00ff'", "'\\x00\\xFF\\x5C'::BLOB"),
                new Sample(
                        "jsonb",
                        "'{\"n\": 12345678901234567890.1}'",
                        "'{\"n\": 12345678901234567890.2}'",
                        "'{\"n\":12345678901234567890.1}'"),
                new Sample("jsonb", "'null'", "NULL", "'null'"),
                new Sample("varbit", "b'01'", "b'001'", "'01'"),
                new Sample("mood", "'glad'", "'sad'", "'glad'"),
                new Sample("integer[]", "'{1,NULL,3}'", "'[0:2]={1,NULL,3}'", "[1, NULL, 3]"),
                new Sample("integer[]", "'{}'", "NULL", "[]::INT[]"),
                new Sample("integer[]", "'{{1,2},{3,4}}'", "'{1,2,3,4}'", "[[1, 2], [3, 4]]"),
                new Sample("varchar[]", "'{\"a,b\",\"NULL\",\"\"}'", "'{\"a,b\",NULL,\"\"}'", "['a,b', 'NULL', '']"),
                new Sample("price[]", "'{1.5}'", "'{1.51}'", "[1.5]"),
                new Sample("mood[]", "'{sad,glad}'", "'{glad,sad}'", "['sad', 'glad']"),
                new Sample(
                        "timestamptz[]",
                        "'{2026-10-14 10:00+02}'",
                        "'{2026-10-14 10:00+00}'",
                        "[TIMESTAMPTZ '2026-10-14 08:00:00+00']"),
                new Sample("inet[]", "'{10.0.0.1}'", "'{10.0.0.1/8}'", "['10.0.0.1']"),
                new Sample("point", "'(0.1,0.30000000000000004)'", "'(0.1,0.3)'", "'(0.1,0.30000000000000004)'"),
                new Sample(
                        "pair",
                        "('2026-10-14 10:00+02', '1 day', '\\xff')",
                        "(NULL, NULL, NULL)",
                        "'(\"2026-10-14 08:00:00+00\",\"1 day\",\"\\\\xff\")'"));
    }

    @Test
    void aNumericOfAnySizeEqualsItsText() throws IOException {
        var random = new Random(25);
        List<BigDecimal> numbers = IntStream.range(0, 3000)
                .mapToObj(i -> new BigDecimal(
                        new BigInteger(random.nextInt(i % 10 == 0 ? 900 : 80), random), random.nextInt(-8, 24)))
                .map(number -> random.nextBoolean() ? number : number.negate())
                .toList();
        sql(
                "CREATE TABLE numbers (n numeric, fixed numeric(900,5))",
                "INSERT INTO numbers SELECT n, n FROM (VALUES "
                        + numbers.stream()
                                .map(number -> "(" + number.toPlainString() + ")")
                                .collect(joining(",")) + ") v(n)",
                "CREATE TABLE longest AS SELECT (repeat('9', 131072) || '.' || repeat('1', 16383))::numeric AS n",
                "CREATE TABLE twin AS SELECT n FROM longest",
                "CREATE TABLE nearly AS SELECT n + 1e-16383 AS n FROM longest");
        Path text = file(
                "numbers.jsonl",
                numbers.stream()
                        .map(number -> "{\"n\": " + number.toPlainString() + ", \"fixed\": "
                                + number.setScale(5, java.math.RoundingMode.HALF_UP)
                                        .toPlainString() + "}\n")
                        .collect(joining()));

        assertSame(compare(at("numbers"), text), numbers.size());
        assertSame(compare(at("longest"), at("twin")), 1);
        assertThat(verdict(compare(at("longest"), at("nearly"))).rows().count()).isEqualTo(2);
    }

    @Test
    void rowLevelSecurityMakesTheAnswerIncomplete() throws IOException {
        orders();
        sql(
                "ALTER TABLE orders ENABLE ROW LEVEL SECURITY",
                "CREATE POLICY first ON orders USING (id = 1)",
                "CREATE TABLE items AS SELECT 'nut' AS name");
        file("export/orders.csv", "id,item\n1,nut\n");
        file("export/items.csv", "name\nnut\n");

        assertThat(verdicts(compare(at("public"), folder.resolve("export"))))
                .containsExactly("items same", "orders row-security");
    }

    @Test
    void aViewCannotWrite() throws IOException {
        sql(
                "CREATE TABLE log (n integer)",
                "CREATE FUNCTION noted() RETURNS integer SECURITY DEFINER LANGUAGE sql AS 'INSERT INTO log VALUES (1) RETURNING n'",
                "CREATE VIEW sly AS SELECT noted() AS n");

        assertThat(verdict(compare(at("sly"), file("n.csv", "n\n1\n"))).skipped())
                .singleElement()
                .extracting(SkippedPart::reason)
                .asString()
                .contains("read-only transaction");
    }

    @Test
    void aQueryThatFailsAfterSomeRowsIsNoShortTable() throws IOException {
        orders();
        sql("CREATE VIEW broken AS SELECT n, 1 / (5000 - n) AS x FROM generate_series(1, 9000) n");
        file("export/broken.csv", "n,x\n1,0\n");

        assertThat(verdicts(compare(at(""), folder.resolve("export"))))
                .containsExactly("broken query-failed", "orders same");
    }

    @Test
    void aViewWhoseRowsChangeBetweenPassesHasNoVerdict() throws IOException {
        sql("CREATE VIEW dice AS SELECT 1 AS id, random() AS thrown");

        assertThat(verdict(compare(at("dice"), file("dice.csv", "id,thrown\n1,2.5\n")))
                        .skipped())
                .extracting(SkippedPart::code)
                .containsExactly("changed");
    }

    @Test
    void aTableThatIsReloadedAsOctaStartsIsNotTakenForEmpty() throws Exception {
        Path export = orders();
        try (Connection loader = server.connect(database);
                Statement statement = loader.createStatement()) {
            loader.setAutoCommit(false);
            statement.execute("TRUNCATE orders; INSERT INTO orders VALUES (1, 'nut'), (2, 'bolt'), (3, NULL)");
            var comparison = CompletableFuture.runAsync(() -> assertSame(compare(at("orders"), export), 3));
            while (!comparison.isDone()
                    && !statement
                            .executeQuery("SELECT 1 FROM pg_locks WHERE NOT granted")
                            .next()) {
                Thread.sleep(20);
            }
            loader.commit();
            comparison.get();
        }
    }

    @Test
    void aSessionThatTheServerEndsEndsTheCall() throws IOException {
        Path export = orders();
        var run = new Run(
                _ -> sql(
                        "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE application_name = 'octa' AND datname = current_database()"));

        assertFails(compare(at("orders"), export).ignoring("unknown").during(run), "the connection was lost");
    }

    @Test
    void schemasAreFoldersAndPartitionsBelongToTheirTable() throws IOException {
        sql(
                "CREATE SCHEMA sales",
                "CREATE TABLE sales.days (n integer) PARTITION BY LIST (n)",
                "CREATE TABLE sales.day_1 PARTITION OF sales.days FOR VALUES IN (1)",
                "INSERT INTO sales.days VALUES (1)",
                "CREATE TABLE days AS SELECT 2 AS n");
        Path one = file("lake/sales/days/part.csv", "n\n1\n");
        Path two = file("lake/public/days/part.csv", "n\n2\n");

        assertThat(verdicts(compare(at(""), folder.resolve("lake"))))
                .containsExactly("public/days same", "sales/days same");
        assertThat(verdicts(compare(at("sales"), folder.resolve("lake/sales")))).containsExactly("days same");
        assertSame(compare(at("sales.days"), one), 1);
        assertSame(compare(at("\"sales\".\"day_1\"").replace("postgresql:", "postgres:"), one), 1);
        assertSame(compare(at("days"), two), 1);
        assertFails(compare(at("sales"), one), "it is a schema, not a table");
        assertFails(
                compare(at("days"), at("public.days").replace("127.0.0.1", "localhost")), "cannot vouch for itself");
    }

    @Test
    void theClientsVariablesChooseTheLoginAndTls() throws IOException {
        Path export = orders();
        variables.putAll(
                Map.of("PGUSER", "reader", "PGPORT", "" + server.address().getPort(), "PGSSLMODE", "verify-full"));
        String orders = "postgresql://" + server.host() + "/" + database + "/orders";

        assertFails(compare(orders, export), "root.crt, the file of trusted certificates, cannot be read");
        variables.put("PGSSLROOTCERT", PrivateAuthority.pem().toString());
        assertSame(compare(orders, export), 3);
        assertFails(
                compare(orders.replace("127.0.0.1", "localhost"), export), "hostname localhost could not be verified");
    }

    @Test
    void aBaselinesUuidMayBeExportedAsText() throws IOException {
        sql("CREATE TABLE users (id uuid, total numeric, born date)");
        file("landing/a.csv", "id,total,born\n00112233-4455-6677-8899-aabbccddeeff,1.25,2026-10-14\n");

        Octa.Result result =
                Octa.in(folder).with(variables).run("--schema-drift", "landing", "--baseline", at("users"));

        assertThat(result.exit()).as("%s", result).isZero();
    }

    @Test
    void aMigrationFromMariaDbIsTheSameData() {
        DatabaseServer old = DatabaseServers.mariadb();
        String shop = old.newDatabase();
        String row =
                "INSERT INTO orders VALUES (18446744073709551615, true, 'ab', '2026-10-14 08:00:00.5', '{\"a\": 1}', b'0101', '00112233-4455-4677-8899-aabbccddeeff')";
        old.execute(
                shop,
                "CREATE TABLE orders (id bigint unsigned, paid boolean, code char(4), seen timestamp(3), doc json, flags bit(4), uid uuid)",
                row);
        sql(
                "CREATE TABLE orders (id numeric(20), paid boolean, code char(4), seen timestamptz, doc jsonb, flags bit(4), uid uuid)",
                row);
        variables.put("MYSQL_PWD", DatabaseServer.PASSWORD);

        assertThat(verdicts(compare(old.location(shop), at("public")))).containsExactly("orders same");
    }
}
