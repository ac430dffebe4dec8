package octa.spark;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.SparkFiles;
import org.apache.spark.TaskContext;
import scala.collection.Iterator;
import scala.runtime.AbstractFunction1;

/** Runs one shard on an executor, with the executor's own credentials, and returns its part, gzipped. */
final class ShardTask extends AbstractFunction1<Iterator<Integer>, byte[]> implements Serializable {
    /** The name under which Spark unpacks octa's archive. */
    static final String ARCHIVE = "octa";

    private static final long serialVersionUID = 1L;

    private final byte[] plan;

    ShardTask(byte[] plan) {
        this.plan = plan;
    }

    @Override
    public byte[] apply(Iterator<Integer> shard) {
        try {
            // An executor's tasks share its working directory, which Spark clears after it.
            Path folder = Files.createTempDirectory(Path.of("").toAbsolutePath(), "octa-shard-");
            Path planFile = Files.write(folder.resolve("plan.json"), plan);
            Path part = folder.resolve("part");
            Path errors = folder.resolve("errors");
            try {
                return run(shard.next(), planFile, part, errors);
            } finally {
                for (Path path : List.of(planFile, part, errors, folder)) {
                    Files.deleteIfExists(path);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("the task was stopped", e);
        }
    }

    private static byte[] run(int shard, Path plan, Path part, Path errors) throws IOException, InterruptedException {
        Path octa = Processes.launcher(Path.of(SparkFiles.get(ARCHIVE)));
        var builder = new ProcessBuilder(
                        octa.toString(), "--run-shard", plan.toString(), String.valueOf(shard), "--quiet")
                .redirectOutput(part.toFile())
                .redirectError(errors.toFile());
        int exit = Processes.run(builder, TaskContext.get()::isInterrupted);
        if (exit != 0) {
            String why = Files.readString(errors).lines().reduce("", (earlier, last) -> last);
            throw new IOException("shard " + shard + " ended with exit " + exit + ": " + why);
        }
        var bytes = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(bytes)) {
            Files.copy(part, out);
        }
        return bytes.toByteArray();
    }
}
