package octa.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Compares the data of shuffled Parquet copies, beside DuckDB's exact answer. */
record RowsBench(Data data, Race race) {
    void run() throws Exception {
        Path copies = data.shuffledCopies();
        Entrant same = compare(copies, "shuffled");
        Entrant changed = compare(copies, "changed").exiting(1);
        Entrant keyed = compare(copies, "changed", "--key", "id").exiting(1);
        Entrant allDiffer = compare(copies, "all-changed").exiting(1);
        Entrant exceptSame = except(copies, "shuffled");
        Entrant exceptChanged = except(copies, "changed");
        race.run(same, exceptSame, changed, keyed, exceptChanged, allDiffer);
        race.print("Data: 2 x 10,000,000 rows by 10 columns, shuffled", same, exceptSame);
        race.print("Data, 10 rows changed", changed, exceptChanged);
        race.print("Data, 10 rows changed, with `--key`", keyed, exceptChanged);
        race.print("Data, every row changed", allDiffer, same.named("octa on the same rows"));
    }

    private static Entrant compare(Path copies, String other, String... options) {
        List<String> sides = List.of("--compare-data", copies + "/original.parquet", copies + "/" + other + ".parquet");
        return Entrant.octa(
                copies, Stream.concat(sides.stream(), Stream.of(options)).toArray(String[]::new));
    }

    private static Entrant except(Path copies, String other) {
        String older = "FROM '" + copies + "/original.parquet'";
        String newer = "FROM '" + copies + "/" + other + ".parquet'";
        return Entrant.of(
                "DuckDB `EXCEPT ALL` both ways",
                copies,
                "duckdb",
                "-c",
                "SELECT (SELECT count(*) FROM (%s EXCEPT ALL %s)), (SELECT count(*) FROM (%s EXCEPT ALL %s))"
                        .formatted(older, newer, newer, older));
    }
}
