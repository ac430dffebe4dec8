package octa.bench;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Locale;
import java.util.SplittableRandom;

/** Compares two equal snapshots of 300,000 lines, and two of 3,000,000. The peak memory should hardly differ. */
record SnapshotBench(Data data, Race race) {
    void run() throws IOException, InterruptedException {
        Entrant small = compare(300_000);
        Entrant large = compare(3_000_000);
        race.run(small, large);
        race.print("Two snapshots of 300,000 lines", small, small);
        race.print("Two snapshots of 3,000,000 lines", large, small.named("octa on 300,000"));
    }

    private Entrant compare(int lines) throws IOException {
        Path folder = data.once(
                "snapshots-" + lines, empty -> Files.copy(write(empty.resolve("a"), lines), empty.resolve("b")));
        return Entrant.octa(
                folder,
                "--compare-folders",
                folder + "/a",
                folder + "/b",
                "--unlimited",
                "--status",
                "different,missing");
    }

    private static Path write(Path file, int lines) throws IOException {
        var random = new SplittableRandom(1);
        byte[] hash = new byte[32];
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(
                    "{\"octa_snapshot\":1,\"location\":\"/data\",\"created\":\"2026-10-14T09:12:00Z\",\"include\":[],\"exclude\":[]}\n");
            for (int i = 0; i < lines; i++) {
                random.nextBytes(hash);
                out.write(String.format(
                        Locale.ROOT,
                        "{\"path\":\"d%04d/file-%07d.bin\",\"size\":%d,\"modified\":\"%s\",\"blake3\":\"%s\"}\n",
                        i / 500,
                        i,
                        random.nextInt(1 << 20),
                        Instant.ofEpochSecond(1_700_000_000L + i / 10),
                        HexFormat.of().formatHex(hash)));
            }
            out.write("{\"file_count\":" + lines + "}\n");
        }
        return file;
    }
}
