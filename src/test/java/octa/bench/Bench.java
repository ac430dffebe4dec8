package octa.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** {@code scripts/bench}: times whole processes side by side, and prints each group as a Markdown table. */
public final class Bench {
    private static final List<String> VERDICT = List.of("--status", "different,missing");

    private final Data data;
    private final Race race;

    private Bench(Path folder) throws IOException {
        data = new Data(folder);
        race = new Race(folder);
    }

    /** The data folder, and then the groups to run. */
    public static void main(String[] args) throws Exception {
        var bench = new Bench(Path.of(args[0]).toAbsolutePath());
        List<String> groups = args.length > 1
                ? List.of(args).subList(1, args.length)
                : List.of(
                        "large",
                        "small",
                        "drift",
                        "data",
                        "start",
                        "snapshots",
                        "minio",
                        "requests",
                        "sftp",
                        "listing");
        System.out.println("| Work | octa | Peak memory | Peer | Its time | Ratio |\n|---|--:|--:|---|--:|--:|");
        for (String group : groups) {
            switch (group) {
                case "large" -> bench.large();
                case "small" -> bench.small();
                case "million" -> bench.million();
                case "snapshots" -> new SnapshotBench(bench.data, bench.race).run();
                case "drift" -> bench.drift();
                case "variants" -> new VariantsBench(Path.of(args[0]).toAbsolutePath(), bench.race).run();
                case "data" -> new RowsBench(bench.data, bench.race).run();
                case "data-at-scale" -> new RowsBench(bench.data, bench.race).atScale();
                case "database" -> new DatabaseBench(bench.data, bench.race).run();
                case "start" -> bench.start();
                case "sftp-client" -> new SftpClientBench().run();
                case "listing" -> new ListingBench(bench.race).run();
                case "minio" -> new RemoteBench(bench.data, bench.race).minio();
                case "requests" -> new RemoteBench(bench.data, bench.race).requests();
                case "sftp" -> new RemoteBench(bench.data, bench.race).sftp();
                default ->
                    throw new IllegalArgumentException(
                            "no group " + group
                                    + ": large, small, million, snapshots, drift, variants, data, database, data-at-scale, start, minio, requests, sftp, listing, sftp-client");
            }
        }
        // The servers' threads would keep the process alive.
        System.exit(0);
    }

    private void large() throws Exception {
        Path large = data.twoCopies("large", 8, 256 << 20, 256 << 20);
        Entrant verdict = compare(large, VERDICT);
        Entrant full = compare(large, List.of());
        Entrant one = compare(data.twoCopies("one", 1, 2L << 30, 2L << 30), List.of());
        Entrant diff = diff(large);
        Entrant b3sum = Entrant.of("`b3sum` on both copies", large, "sh", "-c", "b3sum \"$0\"/*/*/*", large.toString());
        Entrant rclone = rclone(large);
        race.run(verdict, diff, full, b3sum, one, rclone);
        race.print("Large: 2 x 8 x 256 MiB, verdict", verdict, diff);
        race.print("Large, full", full, b3sum);
        race.print("Large, full", full, rclone);
        race.print("One file of 2 GiB, full", one, full.named("octa on Large"));
    }

    private void small() throws Exception {
        Path small = smallFiles();
        Entrant verdict = compare(small, VERDICT);
        Entrant full = compare(small, List.of());
        Entrant diff = diff(small);
        Entrant rclone = rclone(small);
        race.run(verdict, diff, full, rclone);
        race.print("Small: 2 x 100,000 files of 1 to 8 KiB, verdict", verdict, diff);
        race.print("Small, full", full, rclone);
    }

    private void million() throws Exception {
        Path copies = data.twoCopies("million", 1_000_000, 1 << 10, 8 << 10);
        Entrant verdict = compare(
                copies,
                Stream.concat(VERDICT.stream(), Stream.of("--unlimited")).toList());
        Entrant diff = diff(copies);
        Entrant full = compare(copies, List.of("--unlimited"));
        Entrant small = compare(smallFiles(), List.of()).named("octa on Small");
        race.run(verdict, diff, full, small);
        race.print("2 x 1,000,000 files of 1 to 8 KiB, verdict", verdict, diff);
        race.print("2 x 1,000,000 files of 1 to 8 KiB, full", full, small);
    }

    private Path smallFiles() throws IOException {
        return data.twoCopies("small", 100_000, 1 << 10, 8 << 10);
    }

    private void drift() throws Exception {
        Path parquet = data.parquet();
        Path csv = data.csv();
        Entrant footers = Entrant.octa(parquet, "--schema-drift", parquet.toString());
        Entrant rows = Entrant.octa(csv, "--schema-drift", csv.toString());
        Entrant schemas = Entrant.of(
                "DuckDB `parquet_schema`",
                parquet,
                "duckdb",
                "-c",
                "SELECT name, type, count(*) FROM parquet_schema('" + parquet + "/*.parquet') GROUP BY ALL");
        Entrant sniff = Entrant.of(
                "DuckDB `sniff_csv`, a process per core",
                csv,
                "sh",
                "-c",
                "ls \"$0\"/*.csv | xargs -P $1 -I{} duckdb -c \"SELECT Columns FROM sniff_csv('{}', sample_size=-1)\"",
                csv.toString(),
                String.valueOf(Runtime.getRuntime().availableProcessors()));
        race.run(footers, schemas, rows, sniff);
        race.print("Drift: 10,000 Parquet files", footers, schemas);
        race.print("Drift: 1 GiB of CSV in 16 files", rows, sniff);
    }

    static Entrant example() {
        return Entrant.octa(Path.of("examples"), "--compare-folders", "examples/monday", "examples/tuesday")
                .exiting(1);
    }

    private void start() throws Exception {
        Path examples = Path.of("examples");
        Entrant example = example();
        // The server exits as soon as it has answered, since its input has ended.
        Entrant mcp = Entrant.octa(examples, "--mcp").reading(Path.of("scripts/training/initialize.jsonl"));
        Map<String, String> noCache = Map.of("OCTA_NO_CACHE", "1");
        Entrant slowExample = example.with(noCache).named("no start-up cache");
        Entrant slowMcp = mcp.with(noCache).named("no start-up cache");
        race.run(example, slowExample, mcp, slowMcp);
        race.print("Start-up: the README's example", example, slowExample);
        race.print("Start-up: `--mcp`, to its first answer", mcp, slowMcp);
    }

    private static Entrant compare(Path copies, List<String> options) {
        return Entrant.octa(
                copies,
                Stream.concat(Stream.of("--compare-folders", copies + "/a", copies + "/b"), options.stream())
                        .toArray(String[]::new));
    }

    private static Entrant diff(Path copies) {
        return Entrant.of("`diff -rq`", copies, "diff", "-rq", copies + "/a", copies + "/b");
    }

    private static Entrant rclone(Path copies) {
        return Entrant.of(
                "`rclone check`", copies, "rclone", "check", "--config", "/dev/null", copies + "/a", copies + "/b");
    }
}
