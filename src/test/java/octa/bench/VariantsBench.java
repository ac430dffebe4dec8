package octa.bench;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** What grouping costs when every file is a variant of its own, against as many files that are all alike. */
record VariantsBench(Path folder, Race race) {
    private static final int FILES = 5000;
    private static final int COLUMNS = 13;

    void run() throws Exception {
        Path varied = files("variants", file -> file);
        Path alike = files("one-variant", _ -> 0);
        Entrant many = Entrant.octa(varied, "--schema-drift", varied.toString()).exiting(1);
        Entrant one = Entrant.octa(alike, "--schema-drift", alike.toString()).named("octa on one variant");
        race.run(many, one);
        race.print("Drift: 5,000 variants with an empty column", many, one);
    }

    /** Each bit of a file's pattern makes one column text. The last column is always empty. */
    private Path files(String name, IntUnaryOperator patterns) throws IOException {
        Path files = Files.createDirectories(folder.resolve(name));
        String header = IntStream.range(0, COLUMNS).mapToObj(i -> "c" + i).collect(joining(",", "", ",empty\n"));
        for (int file = 0; file < FILES; file++) {
            int pattern = patterns.applyAsInt(file);
            String row = IntStream.range(0, COLUMNS)
                    .mapToObj(i -> (pattern >> i & 1) == 0 ? "1" : "x")
                    .collect(joining(",", "", ",\n"));
            Files.writeString(files.resolve(file + ".csv"), header + row);
        }
        return files;
    }
}
