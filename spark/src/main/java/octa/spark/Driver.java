package octa.spark;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Function2;
import scala.reflect.ClassTag;
import scala.runtime.BoxedUnit;

/** Plans a comparison, runs one Spark task for each shard, and merges their parts. {@code spark/submit} starts it. */
public final class Driver {
    /** Added to octa's exit code, so that the script never takes spark-submit's own 0 or 1 for a verdict. */
    private static final int EXIT_OFFSET = 40;

    private static final int COULD_NOT_TELL = 2;

    /** Spark copies AWS's variables into its Hadoop configuration, so the script passes them under this prefix. */
    private static final String HIDDEN = "HIDDEN_FROM_SPARK_";

    private final Path work;
    private final Path archive;
    private final int shards;

    private Driver(Path work, Path archive, int shards) {
        this.work = work;
        this.archive = archive;
        this.shards = shards;
    }

    /** Takes a work folder that holds the file {@code arguments}, octa's archive, and the number of shards. */
    public static void main(String[] args) {
        int exit = COULD_NOT_TELL;
        try {
            exit = new Driver(Path.of(args[0]), Path.of(args[1]), Integer.parseInt(args[2])).run();
        } catch (Exception e) {
            // Spark's checked exceptions are not declared. The innermost cause is the task's own failure.
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            System.err.println("octa: the job failed: "
                    + cause.toString().lines().findFirst().orElse(""));
        }
        System.exit(EXIT_OFFSET + exit);
    }

    private int run() throws IOException, InterruptedException {
        Arguments arguments = Arguments.read(work.resolve("arguments"));
        Path unpacked = Files.createDirectory(work.resolve("octa"));
        if (Processes.run(
                        new ProcessBuilder("tar", "-xzf", archive.toString(), "-C", unpacked.toString()).inheritIO(),
                        () -> false)
                != 0) {
            throw new IOException(archive + " cannot be unpacked");
        }
        Path octa = Processes.launcher(unpacked);
        Path plan = work.resolve("plan.json");
        // Planning and merging need no executors, so the cluster is held only in between.
        if (runHere(octa, arguments.toPlan(shards), Redirect.to(plan.toFile())) != 0) {
            return COULD_NOT_TELL;
        }
        runShards(Files.readAllBytes(plan));
        List<Path> parts = new ArrayList<>();
        for (int shard = 0; shard < shards; shard++) {
            parts.add(inflate(shard));
        }
        return runHere(octa, arguments.toMerge(plan, parts), Redirect.INHERIT);
    }

    private void runShards(byte[] plan) {
        SparkConf conf = new SparkConf()
                .setIfMissing("spark.app.name", "octa")
                .setIfMissing("spark.log.level", "WARN")
                // That limit is on the sum of all results, but each part goes to disk as it arrives.
                .set("spark.driver.maxResultSize", "0");
        try (var spark = new JavaSparkContext(conf)) {
            spark.sc().addArchive(archive.toUri() + "#" + ShardTask.ARCHIVE);
            List<Integer> numbers = IntStream.range(0, shards).boxed().toList();
            Function2<Object, byte[], BoxedUnit> save = (shard, part) -> {
                try {
                    Files.write(gzipped((Integer) shard), part);
                    return BoxedUnit.UNIT;
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            };
            spark.sc()
                    .runJob(
                            spark.parallelize(numbers, shards).rdd(),
                            new ShardTask(plan),
                            save,
                            ClassTag.<byte[]>apply(byte[].class));
        }
    }

    private Path gzipped(int shard) {
        return work.resolve("part-" + shard + ".gz");
    }

    private Path inflate(int shard) throws IOException {
        Path part = work.resolve("part-" + shard);
        try (InputStream in = new GZIPInputStream(Files.newInputStream(gzipped(shard)))) {
            Files.copy(in, part);
        }
        Files.delete(gzipped(shard));
        return part;
    }

    private static int runHere(Path octa, List<String> arguments, Redirect output)
            throws IOException, InterruptedException {
        var builder = new ProcessBuilder(octa.toString()).inheritIO().redirectOutput(output);
        builder.command().addAll(arguments);
        Map<String, String> environment = builder.environment();
        System.getenv().forEach((name, value) -> {
            if (name.startsWith(HIDDEN)) {
                environment.put(name.substring(HIDDEN.length()), value);
            }
        });
        return Processes.run(builder, () -> false);
    }
}
