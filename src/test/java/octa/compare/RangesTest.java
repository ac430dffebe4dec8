package octa.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import octa.Trees;
import octa.compare.Comparing.Outcome;
import octa.compare.model.Comparison;
import octa.compare.model.Continuation;
import octa.compare.model.RowSelection;
import octa.compare.model.Status;
import octa.storage.model.EntryPath;

/** Comparisons of neighbouring ranges add up to the comparison of the whole, on trees with both Unicode spellings. */
class RangesTest {
    private static final List<String> NAMES =
            List.of("a", "e", "e\u0301", "\u00e9", "e\u0301.x", "\u00e9.x", "f", "K", "\u212a", "z.tmp");

    private interface Check {
        void on(Path a, Path b, Random random);
    }

    private static void onRandomTrees(long seed, Check check) throws IOException {
        var random = new Random(seed);
        Path root = Files.createTempDirectory("octa-ranges");
        try {
            for (String side : List.of("a", "b")) {
                Path folder = Trees.folder(root.resolve(side), "keep=1");
                for (int i = 0; i < 12; i++) {
                    Trees.folder(
                            folder,
                            (random.nextBoolean() ? name(random) + "d/" : "") + name(random) + "=" + random.nextInt(2));
                }
                Path link = folder.resolve(name(random) + "d");
                if (!Files.exists(link)) {
                    Files.createSymbolicLink(link, Path.of("nothing-" + side));
                }
            }
            check.on(root.resolve("a"), root.resolve("b"), random);
        } finally {
            Trees.delete(root);
        }
    }

    private static String name(Random random) {
        return NAMES.get(random.nextInt(NAMES.size()));
    }

    @Property(seed = "4", tries = 100)
    void rangesAddUpToTheWhole(@ForAll long seed) throws IOException {
        onRandomTrees(seed, (a, b, random) -> {
            List<EntryPath> cuts = new ArrayList<>(
                    Stream.generate(() -> EntryPath.of(name(random) + (random.nextBoolean() ? "d/f" : "")))
                            .limit(3)
                            .sorted()
                            .toList());
            cuts.addFirst(null);
            cuts.add(null);
            Outcome whole =
                    Comparing.of(a, b).filtered(List.of(), List.of("*.tmp")).run();
            List<Outcome> parts = new ArrayList<>();
            for (int i = 1; i < cuts.size(); i++) {
                parts.add(Comparing.of(a, b)
                        .filtered(List.of(), List.of("*.tmp"))
                        .between(cuts.get(i - 1), cuts.get(i))
                        .run());
            }
            assertThat(parts.stream().flatMap(part -> part.statuses().stream()))
                    .containsExactlyElementsOf(whole.statuses());
            assertThat(parts.stream().flatMap(part -> part.errors().stream()))
                    .containsExactlyElementsOf(whole.errors());
            assertThat(whole.rows()).extracting(row -> row.path()).isSorted();
            for (ToLongFunction<Comparison> count : List.<ToLongFunction<Comparison>>of(
                    result -> result.folders().getFirst().fileCount(),
                    result -> result.folders().getLast().missingCount(),
                    result -> result.scope().common().leftOut(),
                    result -> result.summary().bytesRead())) {
                assertThat(parts.stream().map(Outcome::result).mapToLong(count).sum())
                        .isEqualTo(count.applyAsLong(whole.result()));
            }
        });
    }

    @Property(seed = "5", tries = 40)
    void pagesGiveEveryRowThatIsNotTheSameOnce(@ForAll long seed) throws IOException {
        onRandomTrees(seed, (a, b, _) -> {
            List<String> seen = new ArrayList<>();
            EntryPath after = null;
            do {
                Outcome page = Comparing.of(a, b)
                        .showing(new RowSelection(Status.parse(List.of()), 4, true))
                        .between(after, null)
                        .run();
                assertThat(page.result().extent().continued()).isEqualTo(after != null);
                assertThat(after != null && page.result().complete()).isFalse();
                seen.addAll(page.statuses());
                EntryPath next = page.result().extent().nextAfter();
                after = next == null ? null : Continuation.parse(Continuation.of(next));
            } while (after != null);
            assertThat(notSame(seen)).isEqualTo(notSame(Comparing.of(a, b).run().statuses()));
        });
    }

    private static List<String> notSame(List<String> rows) {
        return rows.stream().filter(row -> !row.endsWith(" same")).toList();
    }

    @Property(seed = "6", tries = 200)
    void anyPathSurvivesAsAContinuation(@ForAll byte[] bytes, @ForAll boolean looksEncoded) {
        EntryPath path = looksEncoded ? EntryPath.of("base64:").child(bytes) : EntryPath.of(bytes);
        assertThat(Continuation.parse(Continuation.of(path))).isEqualTo(path);
    }
}
