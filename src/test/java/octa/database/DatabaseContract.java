package octa.database;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import octa.McpSession;
import octa.Octa;
import octa.backend.bucket.PrivateAuthority;
import octa.config.Environment;
import octa.data.Comparisons;
import octa.data.model.DataRequest.Per;
import octa.data.model.DataResult;
import octa.data.model.SkippedPart;
import octa.data.model.TableVerdict;
import octa.data.rule.Rule;
import octa.error.OctaException;
import octa.run.Run;
import octa.storage.TestStorage;
import octa.storage.connection.Connections;
import octa.storage.model.AccessPolicy;
import octa.testing.Commands;
import octa.testing.FaultProxy;
import octa.testing.FaultProxy.Fault;
import octa.testing.Processes;
import octa.testing.Tools;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What every database must do, against a real server. */
abstract class DatabaseContract {
    /**
     * A value, and the nearest other one, as the database's literals.
     *
     * @param copy the value as DuckDB's literal, for the Parquet copy
     */
    record Sample(String type, String value, String nearMiss, String copy) {}

    private static final List<Sample> COMMON = List.of(
            new Sample("smallint", "-32768", "-32767", "(-32768)::SMALLINT"),
            new Sample("integer", "2147483647", "2147483646", "2147483647"),
            new Sample("bigint", "'-9223372036854775808'", "-9223372036854775807", "'-9223372036854775808'::BIGINT"),
            new Sample("decimal(9,2)", "-1234567.8", "-1234567.81", "-1234567.80"),
            new Sample("decimal(18,7)", "0.0000001", "0", "0.0000001::DECIMAL(18,7)"),
            new Sample(
                    "decimal(38,10)",
                    "9999999999999999999999999999.9999999999",
                    "9999999999999999999999999999.9999999998",
                    "'9999999999999999999999999999.9999999999'::DECIMAL(38,10)"),
            new Sample("float4", "1.2345678", "1.2345679", "'1.2345678'::FLOAT"),
            new Sample("float8", "0.30000000000000004", "0.3", "'0.30000000000000004'::DOUBLE"),
            new Sample("float8", "2.2250738585072014e-308", "0", "'2.2250738585072014e-308'::DOUBLE"),
            new Sample(
                    "float8",
                    "-1.2345678901234567e-100",
                    "-1.234567890123457e-100",
                    "'-1.2345678901234567e-100'::DOUBLE"),
            new Sample("boolean", "true", "false", "true"),
            new Sample("bit(1)", "b'1'", "b'0'", "true"),
            new Sample("bit(10)", "b'0000000101'", "b'1000000101'", "'0000000101'"),
            new Sample("date", "'1582-10-10'", "'1582-10-11'", "DATE '1582-10-10'"),
            new Sample("date", "'0001-01-01'", "'0001-01-03'", "DATE '0001-01-01'"),
            new Sample("time(6)", "'23:59:59.999999'", "'23:59:59.999998'", "TIME '23:59:59.999999'"),
            new Sample("char(5)", "'né'", "' né'", "'né'"),
            new Sample("char(5)", "'né'", "'nè'", "'né   '"),
            new Sample("varchar(9)", "'a😀 '", "'a😀'", "'a😀 '"),
            new Sample("text", "''", "NULL", "''"),
            new Sample("text", "'NULL'", "'null'", "'NULL'"),
            new Sample(
                    "json",
                    "'{\"b\": [1.50, null], \"a\": \"x\"}'",
                    "'{\"b\": [1.51, null], \"a\": \"x\"}'",
                    "'{\"a\":\"x\",\"b\":[1.5,null]}'"));

    private static final int MANY = 40_000;

    @TempDir
    Path folder;

    DatabaseServer server;
    String database;
    final Map<String, String> variables = new HashMap<>();

    abstract DatabaseServer server();

    /** The product's own types, beside those that all have. */
    abstract List<Sample> samples();

    /** A type of timestamps without a zone, and one of instants. */
    abstract String localType();

    abstract String instantType();

    /** Saves the password where the product's client keeps it, in the home folder. */
    abstract void savePassword(Path home) throws IOException;

    @BeforeEach
    void makeDatabase() {
        server = server();
        database = server.newDatabase();
        variables.put(server.passwordVariable(), DatabaseServer.PASSWORD);
        variables.put("HOME", folder.toString());
        variables.put("OCTA_CONFIG_DIR", folder.resolve(".config/octa").toString());
    }

    void sql(String... statements) {
        server.execute(database, statements);
    }

    String at(String table) {
        return server.location(table.isEmpty() ? database : database + "/" + table);
    }

    Comparisons compare(Object older, Object newer) {
        return Comparisons.of(older.toString(), newer.toString()).in(new Environment(variables));
    }

    static TableVerdict verdict(Comparisons comparison) {
        try (DataResult result = comparison.run()) {
            return result.whole();
        }
    }

    static void assertSame(Comparisons comparison, long rows) {
        TableVerdict verdict = verdict(comparison);
        assertThat(verdict.skipped()).isEmpty();
        assertThat(verdict.rows().changes()).isEmpty();
        assertThat(verdict.rows().count()).isZero();
        assertThat(verdict.rowCounts().list()).containsExactly(rows, rows);
        assertThat(verdict.sameData()).isTrue();
    }

    static void assertFails(Comparisons comparison, String words) {
        assertThatThrownBy(comparison::run)
                .isInstanceOf(OctaException.class)
                .hasMessageContaining(words)
                .message()
                .hasLineCount(1)
                .doesNotContain("s3cret");
    }

    Path file(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    Path parquet(String name, String query) {
        Commands.run(
                folder,
                Map.of(),
                Tools.required("duckdb", Tools.INSTALL).toString(),
                "-c",
                "COPY (" + query + ") TO '" + name + "'");
        return folder.resolve(name);
    }

    /** The table {@code orders}, and its export. */
    Path orders() throws IOException {
        sql(
                "CREATE TABLE orders (id integer NOT NULL, item varchar(20))",
                "INSERT INTO orders VALUES (1, 'nut'), (2, 'bolt'), (3, NULL)");
        return file("export/orders.csv", "id,item\n3,\n1,nut\n2,bolt\n");
    }

    /** A table of several megabytes, and its export. */
    Path many(String table) throws IOException {
        String note = "x".repeat(60);
        sql(
                "CREATE TABLE " + table + " (id integer PRIMARY KEY, note varchar(80))",
                "INSERT INTO " + table + " VALUES "
                        + IntStream.range(0, MANY)
                                .mapToObj(id -> "(" + id + ",'" + note + "')")
                                .collect(joining(",")));
        return file(
                "many/" + table + ".csv",
                "id,note\n"
                        + IntStream.range(0, MANY)
                                .mapToObj(id -> id + "," + note + "\n")
                                .collect(joining()));
    }

    void saveConnection(String keys) {
        Connections connections = TestStorage.connections(new Environment(variables));
        connections.add(connections.parse(
                "kind=" + (server.isPostgres() ? "postgresql" : "mysql") + ",name=shop,host=" + server.host()
                        + ",user=reader," + keys,
                "SHOP_PASSWORD"));
        variables.remove(server.passwordVariable());
        variables.put("SHOP_PASSWORD", DatabaseServer.PASSWORD);
    }

    @Test
    void everyValueEqualsItsCopyAndNotItsNearestNeighbour() {
        List<Sample> samples = Stream.of(
                        COMMON,
                        samples(),
                        List.of(
                                new Sample(
                                        localType(),
                                        "'2026-03-29 02:30:00.000001'",
                                        "'2026-03-29 02:30:00'",
                                        "TIMESTAMP '2026-03-29 02:30:00.000001'"),
                                new Sample(
                                        localType(),
                                        "'1500-02-28 23:59:59.5'",
                                        "'1500-03-01 23:59:59.5'",
                                        "TIMESTAMP '1500-02-28 23:59:59.5'"),
                                new Sample(
                                        instantType(),
                                        "'2026-10-25 00:30:00.25'",
                                        "'2026-10-25 01:30:00.25'",
                                        "TIMESTAMPTZ '2026-10-25 02:30:00.25+02'")))
                .flatMap(List::stream)
                .toList();
        Function<IntFunction<String>, String> each =
                item -> IntStream.range(0, samples.size()).mapToObj(item).collect(joining(", "));
        for (String table : List.of("exact", "near")) {
            sql(
                    "CREATE TABLE " + table + " (id integer, "
                            + each.apply(i -> "c" + i + " " + samples.get(i).type()) + ")",
                    "INSERT INTO " + table + " (id) VALUES (2)",
                    "INSERT INTO " + table + " VALUES (1, "
                            + each.apply(i -> table.equals("near")
                                    ? samples.get(i).nearMiss()
                                    : samples.get(i).value()) + ")");
        }
        Path copy = parquet(
                "copy.parquet",
                "SELECT 1 AS id, " + each.apply(i -> samples.get(i).copy() + " AS c" + i)
                        + " UNION ALL BY NAME SELECT 2 AS id");

        assertSame(compare(at("exact"), copy).key("id"), 2);
        for (Object other : List.of(copy, at("exact"))) {
            assertThat(verdict(compare(other, at("near")).key("id")).rows().columns())
                    .containsExactlyInAnyOrder(each.apply(i -> "c" + i).split(", "));
        }
    }

    @Test
    void onlyPaddingToTheDeclaredWidthIsNoPartOfAValue() throws IOException {
        sql(
                "CREATE TABLE codes (id integer, code char(4))",
                        "INSERT INTO codes VALUES (1, 'ab'), (2, 'ab'), (3, '')",
                "CREATE TABLE loose (id integer, code varchar(9))",
                        "INSERT INTO loose VALUES (1, 'ab  '), (2, 'ab'), (3, '    ')");

        assertSame(compare(at("codes"), file("a.csv", "id,code\n1,ab  \n2,ab\n3,    \n")), 3);
        assertSame(compare(at("loose"), at("codes")).with(Rule.WHERE, "code = ab"), 2);
        assertThat(verdict(compare(file("b.csv", "id,code\n1,ab \n2,ab   \n3,    \n"), at("codes"))
                                .key("id"))
                        .rows()
                        .changed())
                .isEqualTo(2);
    }

    @Test
    void namesAreQuotedAndAViewIsATableToo() throws IOException {
        sql(
                "CREATE TABLE \"a`b\"\"; DROP TABLE x? --\" (\"select\" integer, \"x`y\"\" {z}?\" integer)",
                "INSERT INTO \"a`b\"\"; DROP TABLE x? --\" VALUES (1, 2)",
                "CREATE VIEW seen AS SELECT * FROM \"a`b\"\"; DROP TABLE x? --\"");
        Path export = file("odd.jsonl", "{\"select\": 1, \"x`y\\\" {z}?\": 2}\n");

        assertSame(compare(at("a`b\"; DROP TABLE x? --"), export).with(Rule.WHERE, "select = 1"), 1);
        assertSame(compare(export, at("seen")), 1);
    }

    @Test
    void anEmptyTableStillHasItsColumns() throws IOException {
        Path export = orders();
        sql("CREATE TABLE nothing_yet (id integer, other integer)");

        TableVerdict verdict = verdict(compare(at("nothing_yet"), export));

        assertThat(verdict.columnsOnlyIn().list()).containsExactly(List.of("other"), List.of("item"));
        assertThat(verdict.rowCounts().list()).containsExactly(0L, 3L);
    }

    @Test
    void aWrongLocationGetsOneLineThatNamesTheCause() throws IOException {
        Path export = orders();

        assertFails(compare(at("Orders"), export), "has no table or view of this name; did you mean");
        assertFails(compare(at(""), export), "it is a database, not a table");
        assertFails(compare(at("orders"), export).per(Per.TABLE), "it is one table");
        assertFails(compare(at(""), export).per(Per.FOLDER), "use --per table");
        assertFails(compare(server.location("absent/orders"), export), "absent");
        try (var proxy = new FaultProxy(server.address())) {
            assertFails(
                    compare(at("orders"), server.location("reader", proxy.address(), database + "/orders")),
                    "a table cannot vouch for itself");
        }
        assertFails(compare(at(""), at("")).per(Per.TABLE), "a table cannot vouch for itself");
        assertFails(
                compare(server.location("reader", Processes.freeAddress(), database + "/orders"), export),
                "cannot connect to");
    }

    @Test
    void aConditionKeepsTheRowsThatItKeepsOfAFile() {
        String rows = """
                (1, 'paid', '2026-10-13', '2026-10-13 23:30:00', 10.5), (2, 'PAID', '2026-10-14', '2026-10-14 00:00:00', 10),
                (3, 'paid ', '2026-10-15', '2026-10-14 23:59:59.5', NULL), (4, 'Zed', NULL, '2026-10-15 00:30:00', -3),
                (5, '007', '2026-10-14', NULL, 11), (6, 'x'' OR ''1''=''1', '2026-10-16', '2026-10-12 22:00:00', 0), (7, '', NULL, NULL, 1)""";
        sql(
                "CREATE TABLE sales (id integer, state varchar(20), sold date, seen " + instantType()
                        + ", total decimal(9,2))",
                "INSERT INTO sales VALUES " + rows);
        Path copy = parquet(
                "sales.parquet",
                "SELECT id, state, sold::DATE AS sold, (seen || '+00')::TIMESTAMPTZ AS seen, total FROM (VALUES " + rows
                        + ") v(id, state, sold, seen, total)");
        Function<String, Comparisons> where =
                condition -> compare(at("sales"), copy).with(Rule.WHERE, condition);

        Map.ofEntries(
                        Map.entry("id != 2", 6),
                        Map.entry("total > 10", 2),
                        Map.entry("total <= 10.5", 5),
                        Map.entry("total is null", 1),
                        Map.entry("state = paid", 1),
                        Map.entry("state != paid", 6),
                        Map.entry("state < a", 4),
                        Map.entry("state = 7", 1),
                        Map.entry("state = \"x' OR '1'='1\"", 1),
                        Map.entry("sold = 2026-10-14", 2),
                        Map.entry("sold < 2026-10-14 12:00", 3),
                        Map.entry("sold is not null", 5),
                        Map.entry("seen > 2026-10-14T23:59:59Z", 2),
                        Map.entry("seen >= 2026-10-14T01:00:00+02:00", 4))
                .forEach((condition, kept) -> assertSame(where.apply(condition), kept));
        assertSame(where.apply("state = paid").with(Rule.FOLD_CASE, "*").with(Rule.TRIM, "*"), 3);
        assertSame(where.apply("state is null").with(Rule.EMPTY_IS_NULL, "true"), 1);
        assertSame(where.apply("seen >= 2026-10-14").with(Rule.TIME_ZONE, "Europe/Berlin"), 4);
        assertSame(where.apply("id < '10'").with(Rule.TYPES, "id=text"), 1);
    }

    @Test
    void theServerSendsOnlyTheRowsAndColumnsThatCanCount() throws IOException {
        Path export = many("big");
        try (var proxy = new FaultProxy(server.address())) {
            String big = server.location("reader", proxy.address(), database + "/big");

            assertSame(compare(big, export).with(Rule.WHERE, "id < 100"), 100);
            assertThat(proxy.bytesAnswered()).isLessThan(100_000);
            assertSame(compare(big, export).ignoring("note"), MANY);
            assertThat(proxy.bytesAnswered()).isLessThan(30L * MANY);
        }
    }

    @Test
    void aConditionThatNoRowMeetsProvesNothing() throws IOException {
        orders();
        sql("CREATE TABLE other (id integer, item varchar(20))", "INSERT INTO other VALUES (7, 'washer')");

        TableVerdict verdict = verdict(compare(at("orders"), at("other")).with(Rule.WHERE, "id > 100"));

        assertThat(verdict.skipped()).extracting(SkippedPart::code).containsExactly("no-rows");
    }

    @Test
    void everyPassOverEveryTableSeesOneMoment() throws IOException {
        Path first = many("big");
        Files.copy(orders(), first.resolveSibling("orders.csv"));
        // The difference makes octa read the table twice.
        Files.writeString(first, Files.readString(first).replace("\n7,x", "\n7,y"));
        var written = new AtomicBoolean();
        var run = new Run(warning -> {
            // This warning comes after the snapshot was taken, and before any row is read.
            sql("UPDATE big SET note = 'later'", "DELETE FROM orders");
            written.set(true);
        });

        TableVerdict verdict = verdict(compare(at(""), first.getParent())
                .per(Per.TABLE)
                .key("id")
                .ignoring("unknown")
                .during(run));

        assertThat(written).isTrue();
        assertThat(verdict.skipped()).isEmpty();
        assertThat(verdict.rowCounts().list()).containsOnly(MANY + 3L);
        assertThat(verdict.rows().count()).isEqualTo(1);
    }

    @ParameterizedTest
    @EnumSource(Fault.class)
    void aLostConnectionEndsTheCall(Fault fault) throws IOException {
        Path export = many("big");
        variables.putAll(
                fault == Fault.STALL ? Map.of("OCTA_NETWORK_TIMEOUT", "3s", "OCTA_NETWORK_PATIENCE", "1s") : Map.of());
        try (var proxy = new FaultProxy(server.address())) {
            proxy.breakOnce(fault, () -> {});

            assertFails(
                    compare(server.location("reader", proxy.address(), database + "/big"), export),
                    "the connection was lost before all was read");
            assertThat(proxy.faults()).isPositive();
        }
    }

    @Test
    void tablesPairByNameWithFoldersFilesAndTheTablesOfAnotherDatabase() throws IOException {
        orders();
        sql(
                "CREATE TABLE items (name varchar(9))",
                "INSERT INTO items VALUES ('nut')",
                "CREATE TABLE audit (id integer)",
                "CREATE VIEW names AS SELECT name FROM items",
                "CREATE VIEW unpaired AS SELECT name FROM items");
        file("export/items/part-0.csv", "name\nnut\n");
        file("export/names.csv", "name\nbolt\n");
        String other = server.newDatabase();
        server.execute(
                other,
                "CREATE TABLE \"Items\" (name text)",
                "INSERT INTO \"Items\" VALUES ('nut')",
                "CREATE TABLE names (name text)",
                "INSERT INTO names VALUES ('nut')");

        assertThat(verdicts(compare(at(""), folder.resolve("export"))))
                .containsExactly("audit differs", "items same", "names differs", "orders same");
        assertThat(verdicts(compare(folder.resolve("export"), at("")).excluding("audit", "names*")))
                .containsExactly("items same", "orders same");
        assertThat(verdicts(compare(at(""), server.location(other)).with(Rule.IGNORE_CASE, "true")))
                .containsExactly("audit differs", "items same", "names same", "orders differs");
    }

    static List<String> verdicts(Comparisons comparison) {
        try (DataResult result = comparison.per(Per.TABLE).run()) {
            return result.tables().stream()
                    .map(table -> table.path()
                            + (table.sameData()
                                    ? " same"
                                    : table.complete()
                                            ? " differs"
                                            : " " + table.skipped().getFirst().code()))
                    .toList();
        }
    }

    @Test
    void aTableThatMayNotBeReadWholeLeavesTheOthersTheirVerdicts() throws IOException {
        orders();
        sql(
                "CREATE TABLE items (name varchar(9), cost integer)",
                "INSERT INTO items VALUES ('nut', 1)",
                "GRANT SELECT (name) ON items TO limited",
                "GRANT SELECT ON orders TO limited");
        file("export/items.csv", "name\nnut\n");

        assertThat(verdicts(compare(server.location("limited", server.address(), database), folder.resolve("export"))))
                .containsExactly("items permission-denied", "orders same");
    }

    @Test
    void thePasswordComesFromWhereTheDatabasesOwnClientLooks() throws IOException {
        Path export = orders();

        variables.put(server.passwordVariable(), "not-the-s3cret");
        assertFails(compare(at("orders"), export), "the login was refused");
        variables.remove(server.passwordVariable());
        assertFails(compare(at("orders"), export), "no password was found in " + server.passwordVariable());
        savePassword(folder);
        assertSame(compare(at("orders"), export), 3);
    }

    @Test
    void aCaFileVerifiesTheServer() throws IOException {
        Path export = orders();
        String port = "port=" + server.address().getPort();

        saveConnection(port + ",sslmode=disable");
        assertSame(compare(at("orders"), export), 3);
        saveConnection(port + ",ca_file=" + PrivateAuthority.pem());
        if (!server.hasTls()) {
            assertFails(compare(at("orders"), export), "ssl not enabled");
            return;
        }
        assertSame(compare(at("orders"), export), 3);
        saveConnection(port + ",ca_file=" + file("other.pem", otherAuthority()));
        assertFails(compare(at("orders"), export), "certificate is not trusted");
        saveConnection(port + ",sslmode=verify-full");
        assertFails(compare(at("orders"), export), "certificate");
    }

    /** One of those that Java trusts. */
    private static String otherAuthority() throws IOException {
        try {
            var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init((java.security.KeyStore) null);
            byte[] encoded = ((X509TrustManager) trust.getTrustManagers()[0]).getAcceptedIssuers()[0].getEncoded();
            return "-----BEGIN CERTIFICATE-----\n"
                    + java.util.Base64.getMimeEncoder().encodeToString(encoded) + "\n-----END CERTIFICATE-----\n";
        } catch (java.security.GeneralSecurityException e) {
            throw new IOException(e);
        }
    }

    @Test
    void theSandboxReachesOnlyTheDatabaseOfASavedConnection() throws IOException {
        orders();
        sql("CREATE TABLE twin AS SELECT * FROM orders");
        var sandbox = new AccessPolicy.Sandbox(List.of());

        assertFails(compare(at("orders"), at("twin")).as(sandbox), "outside the sandbox");
        saveConnection("port=" + server.address().getPort() + ",database=" + database);
        assertSame(compare(at("orders"), at("twin")).as(sandbox), 3);
        for (String other : List.of(
                server.location(server.newDatabase() + "/twin"),
                at("../mysql/user"),
                server.location("limited", server.address(), database + "/twin"))) {
            assertFails(compare(at("orders"), other).as(sandbox), "outside the sandbox");
        }
    }

    @Test
    void theCommandLineGivesOneVerdictInAnyZoneAndPrintsNoPassword() throws IOException {
        sql(
                "CREATE TABLE events (id integer, wall " + localType() + ", seen " + instantType() + ")",
                "INSERT INTO events VALUES (1, '2026-09-27 02:30:00', '2026-09-27 02:30:00'), (2, NULL, NULL)");
        file("events.csv", "id,wall,seen\n1,2026-09-27 02:30:00,2026-09-27T02:30:00Z\n2,2026-01-01 00:00:00,\n");

        // Clocks there skip that half hour.
        Octa.Result result = Octa.in(folder)
                .with(variables)
                .with("TZ", "Pacific/Auckland")
                .run("--compare-data", at("events"), "events.csv", "--key", "id", "-f", "json");

        assertThat(result.exit()).as("%s", result).isEqualTo(1);
        assertThat(result.json().at("/changed").asInt()).isEqualTo(1);
        assertThat(result.json().at("/scope/endpoints/0").asText())
                .isEqualTo(server.scheme() + "://" + server.host() + ":"
                        + server.address().getPort());
        assertThat(result.stdout() + result.stderr()).doesNotContain("s3cret");
    }

    @Test
    void aTableIsTheBaselineOrTheSubjectOfDriftOverMcp() throws IOException {
        orders();
        sql(
                "CREATE TABLE orders_old (id integer NOT NULL)",
                "CREATE TABLE orders_new (id integer NOT NULL, item varchar(20))");
        file("landing/a.csv", "id,item\n1,nut\n");
        file("landing/b.csv", "id,item\nseven,nut\n");
        file("strict.json", """
                {"octa_schema": 1, "columns": [
                  {"name": "id", "type": "Int32", "nullable": false}, {"name": "item", "type": "Utf8", "nullable": false}]}""");

        try (var mcp = new McpSession(Octa.in(folder).with(variables))) {
            Function<String, List<String>> drift = arguments -> {
                try {
                    JsonNode payload = mcp.call("schema_drift", arguments);
                    assertThat(payload.get("complete").asBoolean()).isTrue();
                    return payload.get("drift")
                            .valueStream()
                            .map(change -> change.get("kind").asText() + " "
                                    + change.get("column").asText())
                            .toList();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            };

            assertThat(drift.apply("{\"path\": \"landing\", \"baseline\": \"%s\"}".formatted(at("orders"))))
                    .containsExactly("type id");
            assertThat(drift.apply(
                            "{\"path\": \"%s\", \"baseline\": \"%s\"}".formatted(at("orders_new"), at("orders"))))
                    .isEmpty();
            assertThat(drift.apply("{\"path\": \"%s\"}".formatted(at("")))).containsExactly("missing item");
            assertThat(drift.apply("{\"path\": \"%s\", \"baseline\": \"strict.json\"}".formatted(at("orders"))))
                    .containsExactly("nulls item");
            JsonNode rows = mcp.call(
                    "compare_data",
                    "{\"tables\": [\"%s\", \"export\"], \"per\": \"table\", \"exclude\": [\"orders_*\"]}"
                            .formatted(at("")));
            assertThat(rows.get("same_data").asBoolean()).as("%s", rows).isTrue();
        }
    }
}
