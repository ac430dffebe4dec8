package octa.shard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import octa.Trees;
import octa.compare.FolderComparer;
import octa.compare.model.CompareRequest;
import octa.compare.model.Comparison;
import octa.compare.model.Row;
import octa.compare.model.RowSelection;
import octa.compare.model.RowSink;
import octa.compare.model.Status;
import octa.manifest.Manifests;
import octa.run.Run;
import octa.run.Warning;
import octa.storage.Storage;
import octa.storage.TestStorage;
import octa.storage.filter.Filter;
import octa.storage.filter.PathRange;
import octa.storage.listing.LinkMode;
import octa.storage.listing.ListOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShardsTest {
    private static final List<String> NAMES =
            List.of("a", "A", "e", "e\u0301", "\u00e9", "e\u0301.x", "\u00e9.x", "f", "K", "\u212a", "z.tmp");
    private static final Path SAMPLES = Path.of("src/test/resources/shards");

    private record Answer(Comparison result, List<PartRow> rows, Set<Warning> warnings) {}

    private final Storage storage = TestStorage.local();
    private final FolderComparer comparer = new FolderComparer(storage, Manifests.FORMATS);
    private final ShardFiles files = new ShardFiles(() -> Manifests.MAPPER);

    @TempDir
    Path root;

    private CompareRequest request(Set<CompareRequest.Option> options) {
        return new CompareRequest(
                List.of(root + "/a", root + "/b"), Filter.NONE, options, ListOptions.UNLIMITED, RowSelection.ALL, 0);
    }

    private Plan plan(CompareRequest request, List<String> status, int shards) throws IOException {
        Plan plan = new Planner(comparer).plan(request, status, shards, TestStorage.ANYWHERE, new Run());
        return files.readPlan(Files.write(root.resolve("plan.json"), files.write(plan)));
    }

    private Plan plan(int shards) throws IOException {
        return plan(request(Set.of()), List.of(), shards);
    }

    private List<Path> runAll(Plan plan) throws IOException {
        List<Path> parts = new ArrayList<>();
        for (int shard = 0; shard < plan.shards(); shard++) {
            var part = new ByteArrayOutputStream();
            new ShardRunner(storage, comparer, files)
                    .run(
                            new ShardRunner.Shard(plan, shard, 0, null),
                            TestStorage.ANYWHERE,
                            new Run(),
                            part::writeBytes);
            parts.add(Files.write(root.resolve(plan.id() + "-" + shard), part.toByteArray()));
        }
        return parts;
    }

    private Answer merge(Plan plan, List<Path> parts) {
        RowSelection shown = plan.request(PathRange.ALL, 0, null).rows();
        return answer((run, sink) -> new ShardMerger(files).merge(plan, parts, shown, run, sink));
    }

    private static Answer answer(BiFunction<Run, RowSink, Comparison> work) {
        List<PartRow> rows = new ArrayList<>();
        var run = new Run();
        Comparison result = work.apply(run, new RowSink() {
            @Override
            public void start(List<String> labels) {}

            @Override
            public void row(Row row) {
                rows.add(PartRow.of(row));
            }
        });
        return new Answer(result, rows, Set.copyOf(run.warnings()));
    }

    static List<Integer> seeds() {
        return new Random(7).ints(60).boxed().toList();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void mergedShardsEqualOneRun(int seed) throws IOException {
        var random = new Random(seed);
        int subfolders = random.nextInt(6) == 0 ? 120 : 0;
        for (String side : List.of("a", "b")) {
            Path folder = Trees.folder(root.resolve(side), "keep=1");
            for (int i = 0; i < 10; i++) {
                Trees.folder(
                        folder,
                        (random.nextBoolean() ? name(random) + "d/" : "") + name(random) + "=" + random.nextInt(2));
            }
            for (int i = 0; i < subfolders; i++) {
                Trees.folder(folder, "s" + random.nextInt(90) + "/" + random.nextInt(3) + "=1");
            }
            Files.writeString(Trees.rawName(folder, "e%FF"), side);
            Path link = folder.resolve(name(random) + "d");
            if (!Files.exists(link)) {
                Files.createSymbolicLink(link, Path.of(random.nextBoolean() ? "keep" : "nothing-" + side));
            }
        }
        List<String> status = random.nextBoolean() ? List.of() : List.of("different", "missing", "error");
        var request = new CompareRequest(
                List.of(root + "/a", root + "/b"),
                Filter.of(List.of(), random.nextBoolean() ? List.of() : List.of("*.tmp", "fd/")),
                CompareRequest.options(
                        random.nextInt(4) > 0, random.nextInt(4) == 0, random.nextInt(4) == 0, false, false),
                ListOptions.UNLIMITED,
                new RowSelection(Status.parse(status), random.nextInt(3) == 0 ? random.nextInt(1, 20) : 0, true),
                0,
                List.of(LinkMode.FOLLOW, LinkMode.FOLLOW, LinkMode.COMPARE).get(random.nextInt(3)),
                null,
                PathRange.ALL,
                null);
        Plan plan = plan(request, status, random.nextInt(1, 8));
        // Files that come after the plan are still seen.
        Trees.folder(root.resolve("a"), "!first=1", "\uD83D\uDE00last=1");
        List<Path> parts = runAll(plan);
        Collections.shuffle(parts, random);
        Answer merged = merge(plan, parts);
        Answer single = answer((run, sink) -> comparer.compare(request, TestStorage.ANYWHERE, run, sink));
        // Under a limit, what is read again for a hash depends on timing. A folder that a cut divides is not folded.
        assertThat(merged)
                .usingRecursiveComparison()
                .ignoringFields(
                        "result.scope.common.started",
                        "result.scope.common.finished",
                        "rows.missingFolder",
                        "warnings",
                        request.rows().limit() > 0 ? "result.summary.bytesRead" : "none")
                .isEqualTo(single);
        assertThat(merged.warnings())
                .extracting(Warning::code)
                .hasSameElementsAs(single.warnings().stream().map(Warning::code).toList());
    }

    private static String name(Random random) {
        return NAMES.get(random.nextInt(NAMES.size()));
    }

    private void twelveFiles() throws IOException {
        for (int i = 10; i < 22; i++) {
            Trees.folder(root, "a/" + i + "=1", "b/" + i + "=1");
        }
    }

    @Test
    void thereAreExactlyAsManyShardsAsAskedForAndOfAboutEqualWork() throws IOException {
        twelveFiles();
        assertThat(plan(4).cuts()).containsExactly("12", "15", "18");
        assertThat(plan(4).files()).isEqualTo(24);
        Trees.hole(root.resolve("a/10"), 1 << 30);
        Trees.hole(root.resolve("b/10"), 1 << 30);
        assertThat(plan(3).cuts()).containsExactly("10", "16");
        assertThat(plan(40).cuts()).hasSize(39);
    }

    @Test
    void aPartThatIsAbsentCutShortRepeatedOrForeignIsNamed() throws IOException {
        twelveFiles();
        Plan plan = plan(3);
        List<Path> parts = runAll(plan);
        Path foreign = runAll(plan(3)).getLast();
        assertThatThrownBy(() -> merge(plan, parts.subList(0, 2))).hasMessage("no part was given for shard 2");
        assertThatThrownBy(() -> merge(plan, List.of(parts.get(1), parts.get(1))))
                .hasMessageContainingAll(parts.get(1).toString(), "twice");
        assertThatThrownBy(() -> merge(plan, List.of(foreign))).hasMessage(foreign + ": a part of another plan");
        assertThatThrownBy(() -> merge(plan, List.of(root.resolve("plan.json"))))
                .hasMessageContaining("not a part");
        Path last = parts.getLast();
        byte[] whole = Files.readAllBytes(last);
        for (int end = 0; end < whole.length - 1; end += 13) {
            Files.write(last, Arrays.copyOf(whole, end));
            assertThatThrownBy(() -> merge(plan, parts)).hasMessageContainingAll(last.toString(), "cut short");
        }
        List<String> lines = new ArrayList<>(new String(whole, UTF_8).lines().toList());
        Files.write(last, lines.subList(0, 2));
        assertThatThrownBy(() -> merge(plan, parts)).hasMessageContaining("cut short");
        lines.remove(1);
        Files.write(last, lines);
        assertThatThrownBy(() -> merge(plan, parts)).hasMessageContaining("damaged");
    }

    @Test
    void aChangedCountIsFound() throws IOException {
        twelveFiles();
        Plan plan = plan(1);
        List<Path> parts = runAll(plan);
        Files.writeString(parts.getFirst(), Files.readString(parts.getFirst()).replace("\"error\":0", "\"error\":1"));
        assertThatThrownBy(() -> merge(plan, parts)).hasMessageContaining("damaged");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"counts", "different", "folders", "warnings", "errors", "subfolders", "rows", "started", "scope"
            })
    void aStoredPartThatLacksAFieldIsRefused(String field) throws IOException {
        List<String> lines = new ArrayList<>(Files.readAllLines(SAMPLES.resolve("part-1-0")));
        lines.add(lines.removeLast().replace('"' + field + "\":", "\"other\":"));
        List<Path> parts = List.of(Files.write(root.resolve("part"), lines), SAMPLES.resolve("part-1-1"));
        assertThatThrownBy(() -> merge(files.readPlan(SAMPLES.resolve("plan-1.json")), parts))
                .hasMessageContaining("damaged");
    }

    @Test
    void aShardThatResolvesALocationDifferentlyFails() throws IOException {
        twelveFiles();
        Plan plan = plan(2);
        Files.createSymbolicLink(root.resolve("b"), Files.move(root.resolve("b"), root.resolve("c")));
        assertThatThrownBy(() -> runAll(plan)).hasMessageContaining("when the plan was made");
    }

    @Test
    void whatCannotBeShardedIsRefusedAtPlanning() {
        assertThatThrownBy(() -> plan(request(Set.of(CompareRequest.Option.FIND_MOVES)), List.of(), 2))
                .hasMessageContaining("--find-moves cannot be sharded");
        assertThatThrownBy(() -> plan(100_001)).hasMessageContaining("from 1 to 100000");
    }

    @Test
    void aPlanThatIsDamagedOrNewerIsRefused() throws IOException {
        String whole = Files.readString(SAMPLES.resolve("plan-1.json"));
        for (String text : List.of(
                "",
                "[]",
                whole.substring(0, 99),
                whole.replace("\"cuts\"", "\"other\""),
                whole.replace("\"shards\":2", "\"shards\":3"),
                whole.replace("plan\":1", "plan\":2"))) {
            Path file = Files.writeString(root.resolve("plan.json"), text);
            assertThatThrownBy(() -> files.readPlan(file)).hasMessageStartingWith(file + ": ");
        }
    }

    @Test
    void version1PlansAndPartsStillMerge() {
        Answer merged = merge(
                files.readPlan(SAMPLES.resolve("plan-1.json")),
                List.of(SAMPLES.resolve("part-1-0"), SAMPLES.resolve("part-1-1")));
        assertThat(merged.result().summary().rows()).isEqualTo(new Comparison.Counts(1, 1, 1, 1));
        assertThat(merged.rows())
                .map(row -> row.path() + " " + row.row().status().id())
                .containsExactly("changed different", "gone/x missing", "kept same", "volume error");
    }
}
