package octa.bench;

import java.nio.file.Path;
import java.util.Map;
import octa.database.DatabaseServer;
import octa.database.DatabaseServers;
import octa.testing.Commands;

/** Compares a PostgreSQL table with its Parquet copy, beside {@code psql} only fetching the table. */
record DatabaseBench(Data data, Race race) {
    private static final int ROWS = 5_000_000;

    void run() throws Exception {
        Path copy = data.forDatabase(ROWS);
        DatabaseServer server = DatabaseServers.postgres();
        String database = server.newDatabase();
        String psql = DatabaseServers.postgresPrograms().resolve("psql").toString();
        Map<String, String> login = Map.of("PGPASSWORD", DatabaseServer.PASSWORD);
        server.execute(database, """
                CREATE TABLE orders (id bigint, customer text, amount float8, quantity integer, day date, created timestamp,
                  paid boolean, note text, weight float8, account bigint)""");
        Commands.run(
                copy,
                login,
                psql,
                "-X",
                server.location("postgres", server.address(), database),
                "-c",
                "\\copy orders FROM rows.csv CSV HEADER");
        server.execute(database, "VACUUM (FREEZE, ANALYZE) orders", "CHECKPOINT");
        for (String tls : new String[] {"disable", "require"}) {
            Map<String, String> variables = Map.of("PGPASSWORD", DatabaseServer.PASSWORD, "PGSSLMODE", tls);
            Entrant octa = Entrant.octa(
                            copy,
                            "--compare-data",
                            server.location(database + "/orders"),
                            copy + "/rows.parquet",
                            "--key",
                            "id")
                    .with(variables);
            Entrant fetch = Entrant.of(
                            "`psql`, `COPY orders TO STDOUT`",
                            copy,
                            psql,
                            "-X",
                            server.location(database),
                            "-c",
                            "COPY orders TO STDOUT")
                    .with(variables);
            race.run(octa, fetch);
            race.print(
                    "Data: 5,000,000 rows by 10 columns in PostgreSQL and in Parquet, "
                            + (tls.equals("require") ? "over" : "without") + " TLS",
                    octa,
                    fetch);
        }
    }
}
