package octa.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import octa.Trees;
import octa.compare.model.CompareRequest;
import octa.compare.model.Comparison;
import octa.compare.model.Copy;
import octa.compare.model.Row;
import octa.compare.model.RowSelection;
import octa.compare.model.Status;
import octa.hash.Oracle;
import octa.manifest.Manifests;
import octa.manifest.snapshot.SnapshotRequest;
import octa.manifest.snapshot.SnapshotTaker;
import octa.run.Run;
import octa.storage.TestStorage;
import octa.storage.listing.LinkMode;

/** Holds the engine against the plainest reading of the rules, on random trees. */
class CompareModelTest {
    private static final List<String> PATHS = List.of(
            "a",
            "a.b",
            "a-b/c",
            "a0",
            "b/c",
            "b/d/e",
            "b.txt",
            "B",
            ".hidden",
            "sp ace/é",
            "\uFF5E",
            "😀",
            "tab\there",
            "z/z/z");
    private static final List<Integer> SIZES = List.of(0, 1, 1023, 1024, 1025, 4096, 4097, 13_000);

    private record Expected(String path, Status status, List<Long> sizes, List<String> hashes) {}

    @Property(seed = "2", tries = 200)
    void rowsAreThoseOfANaiveModel(
            @ForAll long seed, @ForAll @IntRange(min = 2, max = 4) int count, @ForAll boolean oneWay)
            throws IOException {
        var random = new Random(seed);
        List<Map<String, byte[]>> trees = randomTrees(random, count);
        Set<Status> statuses = random.nextBoolean()
                ? EnumSet.allOf(Status.class)
                : EnumSet.of(List.of(Status.values()).get(random.nextInt(3)));
        int limit = random.nextBoolean() ? 0 : random.nextInt(1, 8);
        boolean hashes = random.nextInt(4) > 0;
        Path root = Files.createTempDirectory("octa-model");
        try {
            Comparing comparing = Comparing.of(write(trees, root)).showing(new RowSelection(statuses, limit, hashes));
            Comparing.Outcome outcome = (oneWay ? comparing.with(CompareRequest.Option.ONE_WAY) : comparing).run();

            List<Expected> all = model(trees).stream()
                    .filter(row -> !oneWay || row.sizes().getFirst() != null)
                    .toList();
            List<Expected> selected =
                    all.stream().filter(row -> statuses.contains(row.status())).toList();
            List<Expected> kept = selected.stream()
                    .sorted(Comparator.comparing(row -> row.status() == Status.SAME))
                    .limit(limit == 0 ? Long.MAX_VALUE : limit)
                    .toList();
            assertThat(outcome.rows().stream().map(CompareModelTest::actual))
                    .usingRecursiveFieldByFieldElementComparatorIgnoringFields(hashes ? "none" : "hashes")
                    .containsExactlyElementsOf(
                            selected.stream().filter(kept::contains).toList());
            assertThat(outcome.result().rowsAvailable()).isEqualTo(selected.size());
            assertThat(outcome.result().summary().rows())
                    .isEqualTo(new Comparison.Counts(
                            count(all, Status.SAME), count(all, Status.DIFFERENT), count(all, Status.MISSING), 0));
            assertThat(outcome.result().summary().extra())
                    .isEqualTo(model(trees).size() - all.size());
            assertThat(outcome.result().identical()).isEqualTo(!all.isEmpty() && count(all, Status.SAME) == all.size());
        } finally {
            Trees.delete(root);
        }
    }

    @Property(seed = "3", tries = 100)
    void aSnapshotGivesTheRowsOfItsFolder(
            @ForAll long seed, @ForAll @IntRange(min = 2, max = 4) int count, @ForAll boolean recursive)
            throws IOException {
        var random = new Random(seed);
        Path root = Files.createTempDirectory("octa-model");
        try {
            Object[] folders = write(randomTrees(random, count), root);
            Object[] mixed = folders.clone();
            for (int i = 0; i < count; i++) {
                if (i == 0 || random.nextBoolean()) {
                    mixed[i] = folders[i] + ".octa";
                    new SnapshotTaker(TestStorage.local(), () -> Manifests.MAPPER)
                            .take(
                                    new SnapshotRequest(
                                            folders[i].toString(),
                                            mixed[i].toString(),
                                            false,
                                            List.of(),
                                            List.of(),
                                            LinkMode.FOLLOW,
                                            0),
                                    TestStorage.ANYWHERE,
                                    new Run());
                }
            }
            int maxFiles = random.nextInt(1, 20);
            List<List<Expected>> rows = Stream.of(folders, mixed)
                    .map(sides -> Comparing.of(sides).maxFiles(maxFiles))
                    .map(comparing -> recursive ? comparing : comparing.with(CompareRequest.Option.NO_RECURSIVE))
                    .map(comparing -> comparing.run().rows().stream()
                            .map(CompareModelTest::actual)
                            .toList())
                    .toList();
            assertThat(rows.getLast()).isEqualTo(rows.getFirst());
        } finally {
            Trees.delete(root);
        }
    }

    private static List<Map<String, byte[]>> randomTrees(Random random, int count) {
        List<Map<String, byte[]>> trees =
                Stream.<Map<String, byte[]>>generate(HashMap::new).limit(count).toList();
        double trouble = random.nextInt(3) * 0.15;
        for (String path : PATHS) {
            byte[] original = Oracle.randomBytes(SIZES.get(random.nextInt(SIZES.size())), random.nextLong());
            // Few variants, so that some copies share a change.
            List<byte[]> variants = List.of(
                    flipped(original, random), flipped(original, random), Arrays.copyOf(original, original.length + 1));
            boolean exists = random.nextInt(3) > 0;
            for (Map<String, byte[]> tree : trees) {
                if (exists && random.nextDouble() >= trouble) {
                    tree.put(path, random.nextDouble() < 2 * trouble ? variants.get(random.nextInt(3)) : original);
                }
            }
        }
        return trees;
    }

    private static byte[] flipped(byte[] original, Random random) {
        byte[] copy = original.clone();
        if (copy.length > 0) {
            copy[random.nextBoolean() ? copy.length - 1 : random.nextInt(copy.length)] ^= 1;
        }
        return copy;
    }

    private static Object[] write(List<Map<String, byte[]>> trees, Path root) throws IOException {
        List<Path> folders = new ArrayList<>();
        for (Map<String, byte[]> tree : trees) {
            folders.add(Trees.folder(root.resolve("f" + folders.size())));
            for (Map.Entry<String, byte[]> file : tree.entrySet()) {
                Trees.write(folders.getLast().resolve(file.getKey()), file.getValue());
            }
        }
        return folders.toArray();
    }

    private static List<Expected> model(List<Map<String, byte[]>> trees) {
        List<Expected> rows = new ArrayList<>();
        for (String path : PATHS.stream()
                .sorted(Comparator.comparing(name -> name.getBytes(UTF_8), Arrays::compareUnsigned))
                .toList()) {
            List<byte[]> copies = trees.stream().map(tree -> tree.get(path)).toList();
            List<Long> sizes = copies.stream()
                    .map(copy -> copy == null ? null : (Long) (long) copy.length)
                    .toList();
            long contents = copies.stream()
                    .filter(Objects::nonNull)
                    .map(HexFormat.of()::formatHex)
                    .distinct()
                    .count();
            Status status = contents > 1 ? Status.DIFFERENT : sizes.contains(null) ? Status.MISSING : Status.SAME;
            List<String> hashes = copies.stream()
                    .map(copy -> copy != null && Collections.frequency(sizes, (long) copy.length) > 1
                            ? Oracle.blake3(copy)
                            : null)
                    .toList();
            if (contents > 0) {
                rows.add(new Expected(path, status, sizes, hashes));
            }
        }
        return rows;
    }

    private static Expected actual(Row row) {
        List<Long> sizes = row.copies().stream()
                .map(copy -> copy instanceof Copy.Listed listed ? (Long) listed.size() : null)
                .toList();
        return new Expected(row.path().toString(), row.status(), sizes, Comparing.Outcome.hashes(row));
    }

    private static long count(List<Expected> rows, Status status) {
        return rows.stream().filter(row -> row.status() == status).count();
    }
}
