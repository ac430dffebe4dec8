package octa.backend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import octa.config.Environment;
import octa.config.Settings;
import octa.config.TestSettings;
import octa.data.Comparisons;
import octa.data.model.SkippedPart;
import octa.data.model.TableVerdict;
import octa.error.OctaException;
import octa.run.Run;
import octa.storage.Folder;
import octa.storage.Storage;
import octa.storage.TestStorage;
import octa.storage.filter.Filter;
import octa.storage.filter.PathList;
import octa.storage.filter.PathRange;
import octa.storage.io.RangeFile;
import octa.storage.io.Spool;
import octa.storage.listing.EntryCodec;
import octa.storage.listing.ListOptions;
import octa.storage.listing.Listing;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import octa.storage.spi.Backend;
import octa.table.Seen;
import octa.table.TableSourceContract;
import octa.testing.Access;
import octa.testing.LargeTable;
import octa.testing.TestServer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What every back end owes, tested through {@link Storage} against a real server. Each test has its own folder. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class BackendContract {
    private static final ListOptions EVERYTHING = ListOptions.of(Filter.NONE, ListOptions.UNLIMITED);

    protected String folder;
    private Storage storage;

    protected abstract TestServer server();

    protected abstract Backend backend(Settings settings, Environment environment);

    /** More files than the server gives in one answer. */
    protected int moreThanAPage() {
        return 1050;
    }

    protected List<String> awkwardNames() {
        return List.of(
                "a space.txt",
                " leading and trailing ",
                "plus+sign",
                "100%",
                "%41%2F not encoded",
                "hash#tag",
                "what?a=1&b=2",
                "semi;colon,comma",
                "quote'\"<b>&amp;",
                "[brackets]{braces}(~$!@=)",
                "star*colon:pipe|",
                ".hidden",
                "-dash",
                "caf\u00e9/\u65e5\u672c\u8a9e/\uD83D\uDE00.txt",
                "folder with+%25#?/file",
                "Upper",
                "x".repeat(200));
    }

    @BeforeEach
    protected final void chooseFolder() throws IOException {
        folder = "t-" + UUID.randomUUID();
        if (storage == null) {
            storage = storage(server().access());
        }
    }

    @Test
    void listsAndReadsAwkwardNames() throws IOException {
        for (String name : awkwardNames()) {
            put(name, name.getBytes(UTF_8));
        }
        Folder root = open(folder);
        assertThat(names(root)).containsExactlyInAnyOrderElementsOf(awkwardNames());
        for (Entry entry : list(root)) {
            assertThat(readAll(root, entry))
                    .asString(UTF_8)
                    .isEqualTo(entry.path().toString());
        }
    }

    @Test
    protected void namesTheServerThatAnswers() throws IOException {
        put("file", bytes(1));
        URI endpoint = URI.create(open(folder).endpoint());
        assertThat(endpoint.getPort()).isEqualTo(server().address().getPort());
        assertThat(endpoint.getUserInfo()).isNull();
    }

    @Test
    void takesTheTextOfALocationLiterally() throws IOException {
        put("a b+c%20#?\u00e9/file", bytes(3));
        assertThat(names(open(folder + "/a b+c%20#?\u00e9"))).containsExactly("file");
    }

    @Test
    void listsSizesAndTimesInPathOrder() throws IOException {
        put("b", bytes(3));
        put("a/z", bytes(2));
        put("a.b", bytes(1));
        List<Entry> files = list(open(folder));
        assertThat(files).extracting(file -> file.path() + " " + file.size()).containsExactly("a.b 1", "a/z 2", "b 3");
        assertThat(files.getFirst().modified().orElseThrow())
                .isBetween(
                        Instant.now().minus(10, ChronoUnit.MINUTES),
                        Instant.now().plus(10, ChronoUnit.MINUTES));
    }

    @Test
    void listsMoreThanOnePage() throws Exception {
        List<String> names = IntStream.range(0, moreThanAPage())
                .mapToObj(i -> "f" + (10_000 + i))
                .toList();
        try (ExecutorService writers = Executors.newFixedThreadPool(8)) {
            List<Callable<String>> writes = names.stream()
                    .<Callable<String>>map(name -> () -> put(name, bytes(1)))
                    .toList();
            for (Future<String> write : writers.invokeAll(writes)) {
                write.get();
            }
        }
        assertThat(names(open(folder))).isEqualTo(names);
        assertThat(open(folder).list(ListOptions.of(Filter.NONE, 0)).files()).hasSameSizeAs(names);
        var range =
                new PathRange(EntryPath.of(names.get(names.size() - 10)), EntryPath.of(names.get(names.size() - 5)));
        assertThat(names(EVERYTHING.withRange(range))).isEqualTo(names.subList(names.size() - 9, names.size() - 4));
        assertThat(names(EVERYTHING.withPaths(PathList.of(List.of(names.getLast(), "f1", "absent/file")))))
                .containsExactly(names.getLast());
    }

    @Test
    void foldersAndTheirMarkersAreNotFiles() throws IOException {
        server().makeFolder(folder);
        server().makeFolder(folder + "/empty");
        server().makeFolder(folder + "/full");
        put("full/file", bytes(1));
        assertThat(names(open(folder))).containsExactly("full/file");
    }

    @Test
    void anEmptyFolderIsEmptyAndNotMissing() throws IOException {
        server().makeFolder(folder);
        assertThat(names(open(folder))).isEmpty();
    }

    @Test
    void aSiblingWhoseNameStartsTheSameIsLeftOut() throws IOException {
        put("exports/in", bytes(1));
        put("exports-old/out", bytes(1));
        put("exports.txt", bytes(1));
        assertThat(names(open(folder + "/exports"))).containsExactly("in");
        assertFails(() -> list(open(folder + "/export")), Code.NOT_FOUND);
    }

    @Test
    void aLastSlashChangesNothing() throws IOException {
        put("sub/file", bytes(1));
        assertThat(names(open(folder + "/"))).containsExactly("sub/file");
        assertThat(open(folder + "/").place()).isEqualTo(open(folder).place());
        assertThat(open(folder + "/sub").place()).isNotEqualTo(open(folder).place());
        assertThat(open(folder).place().contains(open(folder + "/sub").place())).isTrue();
    }

    @Test
    void listsOnlyTheTopLevelWhenAsked() throws IOException {
        put("top", bytes(1));
        put("sub/deeper/file", bytes(1));
        Listing listing = open(folder).list(ListOptions.of(Filter.NONE, 0));
        assertThat(listing.files()).extracting(Entry::path).containsExactly(EntryPath.of("top"));
        assertThat(listing.foldersTooDeep()).containsExactly(EntryPath.of("sub"));
        assertThat(open(folder + "/sub").list(ListOptions.of(Filter.NONE, 0)).files())
                .isEmpty();
    }

    @Test
    void listsOnlyTheRangePathsOrSubfolderAskedFor() throws IOException {
        for (String name : List.of("a", "cafe\u0301/x", "caff", "d/[id].js", "d/i.js", "d2/z")) {
            put(name, bytes(1));
        }
        assertThat(names(EVERYTHING.withRange(new PathRange(EntryPath.of("caff"), EntryPath.of("d/[id].js")))))
                .containsExactly("cafe\u0301/x", "d/[id].js");
        assertThat(names(EVERYTHING.withPaths(PathList.of(List.of("d/[id].js", "caf\u00e9/x", "d2", "absent")))))
                .containsExactly("cafe\u0301/x", "d/[id].js");
        assertThat(names(EVERYTHING.withFolder(EntryPath.of("d")))).containsExactly("d/[id].js", "d/i.js");
        assertThat(names(EVERYTHING.withFolder(EntryPath.of("absent")))).isEmpty();
    }

    @Test
    void countsWhatFiltersLeaveOutAndTheIncludesThatMatchNothing() throws IOException {
        for (String name : List.of("keep.csv", "other.txt", "pages/1.csv", "pages/deep/2.csv")) {
            put(name, bytes(1));
        }
        Filter filter = Filter.of(List.of("*.csv", "*.tsv"), List.of("pages/"));
        try (Listing listing = open(folder).list(ListOptions.of(filter, ListOptions.UNLIMITED))) {
            assertThat(listing.leftOut()).map(EntryPath::toString).containsExactly("other.txt", "pages");
            assertThat(listing.unmatchedIncludes()).containsExactly("*.tsv");
        }
    }

    @Test
    void aListingThatWasKeptOnDiskCanStillBeRead() throws IOException {
        for (String name : List.of("one", "sub/two +%", "sub/\u00e9")) {
            put(name, name.getBytes(UTF_8));
        }
        Folder root = open(folder);
        try (var spool = new Spool<>(Comparator.comparing(Entry::path), new EntryCodec(), 1)) {
            spool.addAll(list(root));
            for (Entry entry : spool) {
                assertThat(readAll(root, entry))
                        .asString(UTF_8)
                        .isEqualTo(entry.path().toString());
            }
            assertThat(spool).hasSize(3);
        }
    }

    @Test
    void readsAnEmptyFile() throws IOException {
        put("empty", bytes(0));
        Folder root = open(folder);
        Entry entry = list(root).getFirst();
        assertThat(entry.size()).isZero();
        assertThat(readAll(root, entry)).isEmpty();
    }

    @Test
    void readsExactlyTheRangeAskedFor() throws IOException {
        byte[] content = bytes(1_300_000);
        put("file", content);
        Folder root = open(folder);
        Entry entry = list(root).getFirst();
        int size = content.length;
        int[][] ranges = {{0, size}, {0, 1}, {1, size}, {size - 1, size}, {size - 8, size}, {65_530, 700_001}};
        for (int[] range : ranges) {
            try (InputStream in = root.read(entry, range[0], range[1] - range[0])) {
                assertThat(Arrays.mismatch(in.readAllBytes(), Arrays.copyOfRange(content, range[0], range[1])))
                        .as("first wrong byte of %d to %d", range[0], range[1])
                        .isEqualTo(-1);
            }
        }
    }

    @Test
    void opensManyStreamsAtOnceAndSurvivesTheirEarlyClose() throws IOException {
        byte[] content = bytes(300_000);
        put("file", content);
        Folder root = open(folder);
        Entry entry = list(root).getFirst();
        List<InputStream> streams = new ArrayList<>();
        try {
            for (int i = 0; i < 70; i++) {
                streams.add(root.read(entry, i, content.length - i));
                assertThat(streams.get(i).read()).isEqualTo(content[i] & 0xFF);
            }
        } finally {
            for (InputStream stream : streams) {
                stream.close();
            }
        }
        assertThat(Arrays.mismatch(readAll(root, entry), content)).isEqualTo(-1);
    }

    @Test
    void aLocationMayBeOneFile() throws IOException {
        byte[] content = bytes(100);
        put("one +%.bin", content);
        RangeFile file = open(folder + "/one +%.bin").asFile();
        assertThat(file.name()).isEqualTo("one +%.bin");
        assertThat(file.size()).isEqualTo(100);
        assertThat(file.read(90, 10)).isEqualTo(Arrays.copyOfRange(content, 90, 100));
    }

    @Test
    void aFileIsNotListedAsAFolderNorAFolderReadAsAFile() throws IOException {
        put("file", bytes(1));
        assertFails(() -> list(open(folder + "/file")), Code.NOT_A_FOLDER);
        assertFails(() -> open(folder).asFile(), Code.NOT_A_FILE, Code.NOT_FOUND);
    }

    @Test
    void aMissingRootFailsAndIsNamed() {
        assertFails(() -> list(open(folder)), Code.NOT_FOUND);
        assertFails(() -> open(folder).asFile(), Code.NOT_FOUND);
    }

    @Test
    void aRefusedLoginFailsAndShowsNoSecret() throws IOException {
        put("file", bytes(1));
        assertThat(names(open(folder))).containsExactly("file");
        for (Access wrong : server().wrongLogin().stream().toList()) {
            ThrowingCallable listing =
                    () -> list(storage(wrong).open(wrong.location(folder), TestStorage.ANYWHERE, new Run()));
            assertFails(listing, Code.LOGIN_REFUSED);
            for (String secret : wrong.secrets()) {
                assertThatThrownBy(listing)
                        .satisfies(failure ->
                                assertThat(Throwables.getStackTrace(failure)).doesNotContain(secret));
            }
        }
    }

    @Test
    void aFileReplacedAfterListingIsNeverTakenForTheListedOne() throws IOException {
        put("grown", bytes(100));
        put("shrunk", bytes(100));
        put("was-empty", bytes(0));
        Folder root = open(folder);
        List<Entry> files = list(root);
        put("grown", bytes(101));
        put("shrunk", bytes(99));
        put("was-empty", bytes(1));
        assertThat(files).hasSize(3).allSatisfy(entry -> assertUnreadable(root, entry, Code.CHANGED));
    }

    @Test
    void aFileReplacedByOneOfTheSameSizeIsNoticed() throws Exception {
        put("file", "before".getBytes(UTF_8));
        Folder root = open(folder);
        Entry entry = list(root).getFirst();
        // Where a time is all that tells two versions apart, it may count in seconds.
        Thread.sleep(1100);
        put("file", "after!".getBytes(UTF_8));
        assertUnreadable(root, entry, Code.CHANGED);
    }

    @Test
    void aFileDeletedAfterListingFailsEvenIfItWasEmpty() throws IOException {
        put("empty", bytes(0));
        put("full", bytes(5));
        Folder root = open(folder);
        List<Entry> files = list(root);
        server().delete(folder + "/empty");
        server().delete(folder + "/full");
        assertThat(files).hasSize(2).allSatisfy(entry -> assertUnreadable(root, entry, Code.NOT_FOUND, Code.CHANGED));
    }

    @ParameterizedTest
    @EnumSource
    void theRowsOfAFileAreComparedAndAChangedOneIsFound(LargeTable format, @TempDir Path local) throws IOException {
        put("t/part." + format.extension(), format.bytes(false));
        Path same = Files.write(local.resolve("same.csv"), LargeTable.CSV.bytes(false));
        Path edited = Files.write(local.resolve("edited.csv"), LargeTable.CSV.bytes(true));
        assertThat(Comparisons.on(storage, same, location("t/part." + format.extension()))
                        .run()
                        .sameData())
                .isTrue();
        TableVerdict result =
                Comparisons.on(storage, edited, location("t")).key("id").run().whole();
        assertThat(result.complete()).isTrue();
        assertThat(result.rows().changed()).isOne();
    }

    @ParameterizedTest
    @ValueSource(strings = {"delta-partitioned-checkpoint", "iceberg-column-renamed"})
    void aTableWithALogHoldsItsRowsUntilALiveFileGoes(String name) throws IOException {
        Path sample = TableSourceContract.CASES.resolve(name);
        server().putAll(folder, sample.resolve("table"));
        Comparisons comparison = Comparisons.on(
                storage, sample.resolve("rows.parquet"), server().access().location(folder));
        assertThat(comparison.run().sameData()).isTrue();
        server().delete(folder + "/" + Seen.at(sample.resolve("table")).files().getFirst());
        assertThat(comparison.run().whole().skipped())
                .extracting(SkippedPart::code)
                .containsExactly("not-found");
    }

    @Test
    void aTableIsComparedWithAnEarlierVersionOfItself() throws IOException {
        server().putAll(folder + "/delta", TableSourceContract.CASES.resolve("delta-partitioned-checkpoint/table"));
        server().putAll(folder + "/iceberg", TableSourceContract.CASES.resolve("iceberg-overwritten/table"));
        TableVerdict delta = Comparisons.on(storage, location("delta"), location("delta"))
                .versions(0, 1)
                .run()
                .whole();
        assertThat(delta.complete() && delta.differs()).isTrue();
        assertThat(delta.read().older().filesShared()).isPositive();
        String first = location("iceberg/metadata/00001-61aebb49-6aa5-4cfb-90b8-d514ab2e67eb.metadata.json");
        TableVerdict iceberg =
                Comparisons.on(storage, first, location("iceberg")).run().whole();
        assertThat(iceberg.complete() && iceberg.differs()).isTrue();
    }

    private String location(String name) {
        return server().access().location(folder + "/" + name);
    }

    protected final Storage storage(Access access) throws IOException {
        Environment environment = access.environment();
        return TestStorage.of(environment, backend(TestSettings.load(environment), environment));
    }

    protected final Folder open(String path) {
        return storage.open(server().access().location(path), TestStorage.ANYWHERE, new Run());
    }

    /** Writes a file in this test's folder, and returns its name. */
    protected final String put(String name, byte[] content) throws IOException {
        server().put(folder + "/" + name, content);
        return name;
    }

    public static List<Entry> list(Folder root) {
        Listing listing = root.list(ListOptions.of(Filter.NONE, ListOptions.UNLIMITED));
        assertThat(listing.gaps()).isEmpty();
        return listing.files();
    }

    private List<String> names(ListOptions options) {
        try (Listing listing = open(folder).list(options)) {
            assertThat(listing.gaps()).isEmpty();
            return listing.entries().stream()
                    .map(entry -> entry.path().toString())
                    .toList();
        }
    }

    public static List<String> names(Folder root) {
        return list(root).stream().map(entry -> entry.path().toString()).toList();
    }

    /** Reads as a comparison does: the listed size and no more, and then the check that nothing changed. */
    public static byte[] readAll(Folder root, Entry entry) throws IOException {
        try (InputStream in = root.read(entry, 0, entry.hasSize() ? entry.size() : Content.TO_END)) {
            byte[] content = in.readAllBytes();
            root.verifyUnchanged(entry);
            return content;
        }
    }

    public static byte[] bytes(int count) {
        byte[] content = new byte[count];
        new Random(count).nextBytes(content);
        return content;
    }

    public static void assertUnreadable(Folder root, Entry entry, Code... anyOf) {
        assertThatThrownBy(() -> readAll(root, entry))
                .isInstanceOfSatisfying(
                        StorageException.class,
                        e -> assertThat(e.code()).as(e.reason()).isIn((Object[]) anyOf));
    }

    private void assertFails(ThrowingCallable call, Code... anyOf) {
        assertThatThrownBy(call)
                .isInstanceOf(OctaException.class)
                .hasMessageContaining(folder)
                .hasMessageNotContaining("Exception")
                .cause()
                .isInstanceOfSatisfying(
                        StorageException.class,
                        e -> assertThat(e.code()).as(e.reason()).isIn((Object[]) anyOf));
    }
}
