package octa.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Compares the data of shuffled copies, beside the queries that someone who knows DuckDB would write. */
record RowsBench(Data data, Race race) {
    private static final int ROWS = 10_000_000;

    void run() throws Exception {
        Path copies = data.shuffledCopies(ROWS);
        Entrant same = compare(copies, "original.parquet", "shuffled.parquet");
        Entrant changed = compare(copies, "original.parquet", "changed.parquet", "--key", "id")
                .exiting(1);
        Entrant allChanged = compare(copies, "original.parquet", "all-changed.parquet", "--key", "id")
                .exiting(1);
        Entrant sums = sums(copies, "original.parquet", "shuffled.parquet");
        Entrant join = join(copies, "changed.parquet");
        Entrant joinAll = join(copies, "all-changed.parquet");
        race.run(same, sums, changed, join, allChanged, joinAll);
        race.print("Data: 2 x 10,000,000 Parquet rows by 10 columns, shuffled", same, sums);
        race.print("The same, 10 rows changed, `--key`", changed, join);
        race.print("The same, every row changed, `--key`", allChanged, joinAll);

        Path export = data.csvAndParquet(3_000_000);
        Entrant text = compare(export, "rows.csv", "rows.parquet");
        Entrant textSums = sums(export, "rows.csv", "rows.parquet");
        race.run(text, textSums);
        race.print("3,000,000 rows, CSV against Parquet", text, textSums);
    }

    /** Ten times the rows, for time and memory. */
    void atScale() throws Exception {
        Entrant small = compare(data.shuffledCopies(ROWS), "original.parquet", "shuffled.parquet")
                .named("octa on 10,000,000");
        Entrant large = compare(data.shuffledCopies(10 * ROWS), "original.parquet", "shuffled.parquet");
        race.run(large, small);
        race.print("Data: 2 x 100,000,000 Parquet rows, shuffled", large, small);
    }

    /** As JSON, since a pipe would otherwise get every row that differs, and the peer only counts them. */
    private static Entrant compare(Path folder, String older, String newer, String... options) {
        List<String> sides = List.of("--compare-data", folder + "/" + older, folder + "/" + newer, "-f", "json");
        return Entrant.octa(
                folder, Stream.concat(sides.stream(), Stream.of(options)).toArray(String[]::new));
    }

    private static Entrant sums(Path folder, String older, String newer) {
        String sql = "SELECT (SELECT sum(hash(t)) FROM '%s/%s' t) = (SELECT sum(hash(t)) FROM '%s/%s' t)"
                .formatted(folder, older, folder, newer);
        return Entrant.of("DuckDB `sum(hash(t))`", folder, "duckdb", "-c", sql);
    }

    private static Entrant join(Path folder, String newer) {
        String sql =
                "SELECT count(*) FROM '%s/original.parquet' a FULL JOIN '%s/%s' b ON a.id = b.id WHERE a IS DISTINCT FROM b"
                        .formatted(folder, folder, newer);
        return Entrant.of("DuckDB, a full join", folder, "duckdb", "-c", sql);
    }
}
