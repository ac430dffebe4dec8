package octa.storage.listing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import octa.storage.filter.Filter;
import octa.storage.filter.PathList;
import octa.storage.filter.PathRange;
import octa.storage.listing.FakeKeys.Quirk;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class KeyListingTest {
    private static final ListOptions ALL = ListOptions.of(Filter.NONE, ListOptions.UNLIMITED);

    enum Layout {
        NUMBERED(i -> "exports/2026/part-" + (10_000_000 + i) + ".parquet"),
        RANDOM(i -> UUID.nameUUIDFromBytes(Integer.toString(i).getBytes(UTF_8)).toString()),
        NESTED(i -> "year=" + (2020 + i % 3) + "/month=" + i / 3 % 10 + "/file-" + i),
        FILES_BESIDE_FOLDERS(i -> "d" + i / 500 + (i % 500 == 0 ? ".txt" : "/" + i)),
        SKEWED(i -> (i % 100 == 0 ? "Small" + i : "logs/app") + "/" + i),
        JAPANESE(i -> "\u65e5\u672c/" + Character.toString(0x4e00 + i % 5000) + i);

        @SuppressWarnings("ImmutableEnumChecker")
        private final IntFunction<String> name;

        Layout(IntFunction<String> name) {
            this.name = name;
        }

        List<String> keys(int count) {
            return IntStream.range(0, count).mapToObj(name).toList();
        }
    }

    private static List<EntryPath> sorted(Collection<String> keys) {
        return keys.stream().map(EntryPath::of).sorted().toList();
    }

    private static List<EntryPath> paths(FakeKeys bucket, ListOptions options) throws StorageException {
        try (Listing listing = bucket.listing(options)) {
            assertThat(listing.gaps()).isEmpty();
            return listing.entries().stream().map(Entry::path).toList();
        }
    }

    @Test
    void aSmallBucketCostsOneRequest() throws StorageException {
        var bucket = new FakeKeys(Layout.NESTED.keys(100), 100, Quirk.NONE);
        assertThat(paths(bucket, ALL)).hasSize(100);
        assertThat(bucket.pages).hasValue(1);
    }

    @ParameterizedTest
    @EnumSource
    void aLargeBucketIsSplitWithoutHintsAndWithFewWastedPages(Layout layout) throws StorageException {
        List<String> keys = layout.keys(30_000);
        var bucket = new FakeKeys(keys, 100, Quirk.NONE);
        bucket.promisesOrder = false;
        assertThat(paths(bucket, ALL)).isEqualTo(sorted(keys));
        // How often it is split depends on how the threads are scheduled.
        assertThat(bucket.starts).hasValueGreaterThan(2);
        assertThat(bucket.keysSent).hasValueLessThan(45_000);
        assertThat(bucket.run.progress().sample().listed()).isEqualTo(30_000);
    }

    @ParameterizedTest
    @EnumSource
    void noQuirkOfAServerLosesAKey(Quirk quirk) throws StorageException {
        for (Layout layout : Layout.values()) {
            List<String> keys = layout.keys(2000);
            var bucket = new FakeKeys(keys, 20, quirk);
            assertThat(paths(bucket, ALL)).as(layout.name()).isEqualTo(sorted(keys));
            assertThat(bucket.run.progress().sample().listed()).isEqualTo(2000);
        }
    }

    @ParameterizedTest
    @EnumSource
    void theFileLimitStopsTheListingOfAHugeBucket(Layout layout) throws StorageException {
        List<String> keys = layout.keys(30_000);
        var bucket = new FakeKeys(keys, 20, Quirk.NONE);
        try (Listing listing =
                bucket.listing(new ListOptions(Filter.NONE, ListOptions.UNLIMITED, 1000, Set.of(), List.of(), 0))) {
            assertThat(listing.files())
                    .extracting(Entry::path)
                    .isEqualTo(sorted(keys).subList(0, 1000));
            assertThat(listing.lastKept()).isEqualTo(sorted(keys).get(999));
        }
        assertThat(bucket.keysSent).hasValueLessThan(4000);
    }

    @ParameterizedTest
    @EnumSource(names = "JAPANESE", mode = EnumSource.Mode.EXCLUDE)
    void aRangeSkipsMostOfTheBucket(Layout layout) throws StorageException {
        List<String> keys = layout.keys(30_000);
        List<EntryPath> sorted = sorted(keys);
        var bucket = new FakeKeys(keys, 100, Quirk.NONE);
        assertThat(paths(bucket, ALL.withRange(new PathRange(sorted.get(14_999), sorted.get(16_999)))))
                .isEqualTo(sorted.subList(15_000, 17_000));
        assertThat(bucket.pages).hasValueLessThan(70);
    }

    @ParameterizedTest
    @EnumSource(names = {"NONE", "STARTS_AT_THE_KEY", "SENDS_EMPTY_PAGES", "IGNORES_START", "NEEDS_AN_EXISTING_KEY"})
    void aRangeHoldsItsOwnKeysAndTheirOtherSpellings(Quirk quirk) throws StorageException {
        var random = new Random(3);
        List<String> parts = List.of("a", "e", "f", "K", "\u212A", "/", "0", "\u00e9", "e\u0301", "~", "\u65e5");
        for (int round = 0; round < 25; round++) {
            List<String> keys = IntStream.range(0, 400)
                    .mapToObj(_ -> "d"
                            + String.join(
                                    "",
                                    random.ints(3, 0, parts.size())
                                            .mapToObj(parts::get)
                                            .toList()) + "x")
                    .distinct()
                    .toList();
            List<EntryPath> sorted = sorted(keys);
            int[] bounds = random.ints(2, 0, keys.size()).sorted().toArray();
            var range = new PathRange(sorted.get(bounds[0]), sorted.get(bounds[1]));
            assertThat(paths(new FakeKeys(keys, 5, quirk), ALL.withRange(range)))
                    .isEqualTo(sorted.stream().filter(range::containsSpellingOf).toList());
        }
    }

    @Test
    void aShortListOfPathsCostsOnePageAndALookupForEachSpelling() throws StorageException {
        List<String> keys = new ArrayList<>(Layout.NESTED.keys(5000));
        keys.addAll(List.of("pages/[id].js", "pages/i.js", "cafe\u0301"));
        var bucket = new FakeKeys(keys, 100, Quirk.NONE);
        assertThat(paths(bucket, ALL.withPaths(PathList.of(List.of("pages/[id].js", "caf\u00e9", "absent")))))
                .isEqualTo(sorted(List.of("cafe\u0301", "pages/[id].js")));
        assertThat(bucket.pages).hasValue(1);
        assertThat(bucket.lookups).hasValue(4);
    }

    @Test
    void aListingThatSpillsToDiskKeepsEveryFileAndItsHandle() throws StorageException {
        List<String> keys = Layout.NESTED.keys(140_000);
        var bucket = new FakeKeys(keys, 1000, Quirk.NONE);
        try (Listing listing = bucket.listing(ALL)) {
            assertThat(listing.entries().stream().map(Entry::path).toList().equals(sorted(keys)))
                    .isTrue();
            Entry first = listing.entries().iterator().next();
            assertThat(bucket.find(first.path())).contains(first);
        }
    }
}
