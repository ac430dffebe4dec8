package octa.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import octa.data.Comparisons;
import octa.data.model.SkippedPart;
import octa.storage.TestStorage;
import octa.storage.model.Entry;
import org.junit.jupiter.api.Test;

class SamePlaceTest {
    @Test
    void twoNamesThatMayBeOnePlaceMatchOnlyOnceTheirListingsTellThemApart() {
        var remote = new MemoryBuckets();
        remote.hints = Set.of("one host key");
        remote.put("a", "file", new byte[3]);
        remote.put("b", "file", new byte[3]);
        assertThatThrownBy(() -> Comparing.of("mem://a", "mem://b").on(remote).run())
                .hasMessageContaining("may be one place");
        remote.buckets.get("b").replaceAll(old -> new Entry(old.path(), 3, 5, old.version(), List.of(), old.content()));
        assertThat(Comparing.of("mem://a", "mem://b").on(remote).run().result().identical())
                .isTrue();
    }

    @Test
    void norDoTheirRows() {
        var remote = new MemoryBuckets();
        remote.hints = Set.of("one host key");
        Stream.of("a", "b").forEach(bucket -> remote.put(bucket, "rows.csv", "id\n1\n".getBytes(UTF_8)));
        Comparisons rows = Comparisons.on(TestStorage.of(TestStorage.EMPTY, remote), "mem://a", "mem://b");
        assertThat(rows.run().whole().skipped()).extracting(SkippedPart::code).containsExactly("same-place");
        remote.buckets
                .get("b")
                .replaceAll(old -> new Entry(old.path(), old.size(), 5, old.version(), List.of(), old.content()));
        assertThat(rows.run().sameData()).isTrue();
    }
}
