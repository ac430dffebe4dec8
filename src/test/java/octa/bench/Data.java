package octa.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import octa.table.DataFile;
import octa.testing.Commands;

/** Makes each data set once, from a fixed seed. */
record Data(Path root) {
    private static final int FILES_PER_FOLDER = 500;

    private static final String ORDERS = """
            SELECT i AS id, 'customer-' || hash(i) %% 99991 AS customer, (hash(i + 1) %% 1000000) / 100 AS amount,
              (hash(i + 2) %% 50)::INT AS quantity, DATE '2026-01-01' + (i %% 365)::INT AS day,
              TIMESTAMP '2026-01-01' + to_seconds(i) AS created, i %% 3 = 0 AS paid,
              CASE WHEN i %% 7 = 0 THEN 'leave at the door, please' WHEN i %% 2 = 0 THEN md5(i::TEXT) END AS note
            FROM range(%d, %d) t(i)""";

    interface Maker {
        void fill(Path folder) throws IOException;
    }

    /** Equal folders {@code a} and {@code b} of random files. */
    Path twoCopies(String name, int files, long smallest, long largest) throws IOException {
        return once(name, folder -> {
            var random = new SplittableRandom(1);
            for (int i = 0; i < files; i++) {
                String path = String.format(Locale.ROOT, "d%04d/file-%07d.bin", i / FILES_PER_FOLDER, i);
                Path first = folder.resolve("a").resolve(path);
                Path second = folder.resolve("b").resolve(path);
                if (i % FILES_PER_FOLDER == 0) {
                    Files.createDirectories(first.getParent());
                    Files.createDirectories(second.getParent());
                }
                // Written twice and not copied, so that no file system can share the blocks.
                try (OutputStream a = Files.newOutputStream(first);
                        OutputStream b = Files.newOutputStream(second)) {
                    for (long left = random.nextLong(smallest, largest + 1); left > 0; left -= 1 << 20) {
                        byte[] block = new byte[(int) Math.min(left, 1 << 20)];
                        random.nextBytes(block);
                        a.write(block);
                        b.write(block);
                    }
                }
            }
        });
    }

    Path parquet() throws IOException {
        return once("parquet", folder -> export(folder, "parquet", 10_000, 100));
    }

    /** {@code table}, a Delta table with a small file for each commit and no checkpoint; and {@code rows.parquet}. */
    Path delta(int commits) throws IOException {
        return once("delta-" + commits, folder -> {
            Path log = Files.createDirectories(folder.resolve("table/_delta_log"));
            String fields = "optional int64 id;";
            String columns = """
{"protocol":{"minReaderVersion":1,"minWriterVersion":2}}
{"metaData":{"id":"t","format":{"provider":"parquet","options":{}},"partitionColumns":[],"configuration":{},\
"schemaString":"{\\"type\\":\\"struct\\",\\"fields\\":[{\\"name\\":\\"id\\",\\"type\\":\\"long\\",\\"nullable\\":true,\\"metadata\\":{}}]}"}}
""";
            for (long version = 0; version < commits; version++) {
                Path part =
                        DataFile.write(folder.resolve("table/part-" + version + ".parquet"), fields, List.of(version));
                String add =
                        "{\"add\":{\"path\":\"%s\",\"partitionValues\":{},\"size\":%d,\"modificationTime\":1,\"dataChange\":true}}\n"
                                .formatted(part.getFileName(), Files.size(part));
                Files.writeString(log.resolve("%020d.json".formatted(version)), (version == 0 ? columns : "") + add);
            }
            DataFile.write(
                    folder.resolve("rows.parquet"),
                    fields,
                    LongStream.range(0, commits).mapToObj(List::of).toArray(List<?>[]::new));
        });
    }

    Path csv() throws IOException {
        return once("csv", folder -> export(folder, "csv", 16, 800_000));
    }

    /** {@code original.parquet}, and three copies in another order: equal, with 10 rows changed, and with all changed. */
    Path shuffledCopies(int rows) throws IOException {
        String copy =
                "COPY (SELECT * REPLACE (%s AS amount) FROM 'original.parquet' ORDER BY hash(id)) TO '%s.parquet';";
        String changed = copy.formatted("amount + (id % 1000000 = 7)::INT", "changed")
                + copy.formatted("amount + 1", "all-changed");
        String sql = "COPY (" + tenColumns(rows) + ") TO 'original.parquet';" + copy.formatted("amount", "shuffled");
        // The largest table is only compared with its equal.
        return once(
                "rows-" + rows,
                folder -> Commands.run(folder, Map.of(), "duckdb", "-c", sql + (rows > 10_000_000 ? "" : changed)));
    }

    /** {@code rows.csv}, and the same rows in another order as {@code rows.parquet}. */
    Path csvAndParquet(int rows) throws IOException {
        String sql = "COPY (%1$s) TO 'rows.csv'; COPY (%1$s ORDER BY hash(id)) TO 'rows.parquet';"
                .formatted(tenColumns(rows));
        return once("export", folder -> Commands.run(folder, Map.of(), "duckdb", "-c", sql));
    }

    /** {@code rows.csv} to load into a database, and the same rows in another order as {@code rows.parquet}. */
    Path forDatabase(int rows) throws IOException {
        String sql = "COPY (%1$s) TO 'rows.csv'; COPY (%1$s ORDER BY hash(id)) TO 'rows.parquet';"
                .formatted(tenColumns(rows));
        return once("database", folder -> Commands.run(folder, Map.of(), "duckdb", "-c", sql));
    }

    private static String tenColumns(int rows) {
        return "SELECT *, hash(id + 3) % 9973 / 7 AS weight, (hash(id + 4) % 1000000000)::BIGINT AS account FROM ("
                + ORDERS.formatted(0, rows) + ")";
    }

    private void export(Path folder, String format, int files, long rows) throws IOException {
        Path script = Files.write(
                root.resolve("export.sql"),
                IntStream.range(0, files)
                        .mapToObj(i -> String.format(
                                Locale.ROOT,
                                "COPY (" + ORDERS + ") TO '%s/part-%05d.%s';",
                                i * rows,
                                (i + 1) * rows,
                                folder,
                                i,
                                format))
                        .toList());
        Commands.run(root, Map.of(), "duckdb", "-f", script.toString());
    }

    Path once(String name, Maker maker) throws IOException {
        Path folder = root.resolve(name);
        Path made = root.resolve(name + ".made");
        if (!Files.exists(made)) {
            System.err.println("making " + folder);
            maker.fill(Files.createDirectories(folder));
            Commands.run(root, Map.of(), "sync");
            Files.createFile(made);
        }
        return folder;
    }
}
