package octa.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import octa.testing.Commands;

/** Runs commands in turns, so that a busy moment hits them all, and keeps each one's median time and peak memory. */
final class Race {
    private static final int ROUNDS = 7;

    /** A slow command sits out further rounds once it has had this long. */
    private static final double SECONDS_EACH =
            Double.parseDouble(System.getenv().getOrDefault("OCTA_BENCH_SECONDS", "20"));

    private record Timing(double seconds, long kibibytes) {}

    private final Map<Entrant, List<Timing>> timings = new HashMap<>();
    private final Path memory;
    private final Path log;

    Race(Path folder) throws IOException {
        memory = Files.createDirectories(folder).resolve("memory.txt");
        log = folder.resolve("stderr.txt");
    }

    void run(Entrant... entrants) throws IOException, InterruptedException {
        for (Entrant entrant : entrants) {
            timings.put(entrant.named(""), new ArrayList<>());
        }
        for (int round = 0; round < ROUNDS; round++) {
            for (Entrant entrant : entrants) {
                if (of(entrant).stream().mapToDouble(Timing::seconds).sum() < SECONDS_EACH) {
                    warm(entrant);
                    of(entrant).add(time(entrant));
                }
            }
        }
    }

    /** Before every run, since rclone drops what it has read from the page cache. */
    private static void warm(Entrant entrant) {
        Commands.run(entrant.data(), Map.of(), "sh", "-c", "find . -type f -print0 | xargs -0 -P 32 cat >/dev/null");
    }

    /** The median, or the lower of two. Infinite if a run failed. */
    double seconds(Entrant entrant) {
        double[] sorted =
                of(entrant).stream().mapToDouble(Timing::seconds).sorted().toArray();
        return Double.isInfinite(sorted[sorted.length - 1])
                ? Double.POSITIVE_INFINITY
                : sorted[(sorted.length - 1) / 2];
    }

    void print(String work, Entrant octa, Entrant peer) {
        long peak = of(octa).stream().mapToLong(Timing::kibibytes).max().orElseThrow();
        System.out.printf(
                Locale.ROOT,
                "| %s | %.2f s | %d MiB | %s | %.2f s | %.2f |%n",
                work,
                seconds(octa),
                peak >> 10,
                peer.name(),
                seconds(peer),
                seconds(octa) / seconds(peer));
    }

    private List<Timing> of(Entrant entrant) {
        return timings.get(entrant.named(""));
    }

    private Timing time(Entrant entrant) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("time", "--quiet", "--format=%M", "--output=" + memory));
        command.addAll(entrant.command());
        var builder = new ProcessBuilder(command)
                .redirectInput(entrant.input().toFile())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(log.toFile());
        builder.environment().putAll(entrant.variables());
        long start = System.nanoTime();
        int exit = builder.start().waitFor();
        double seconds = (System.nanoTime() - start) / 1e9;
        if (exit != entrant.exit()) {
            System.err.println(entrant.command() + " ended with " + exit + ": "
                    + Files.readAllLines(log).stream().findFirst().orElse(""));
            return new Timing(Double.POSITIVE_INFINITY, 0);
        }
        return new Timing(seconds, Long.parseLong(Files.readString(memory).strip()));
    }
}
